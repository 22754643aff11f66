package dev.rollscope.app.trace;

import dev.rollscope.analysis.text.Csv;
import dev.rollscope.api.Terminal;
import dev.rollscope.model.value.Bytes;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;

/** The values come first, side by side, so that a spreadsheet plots them as they are. */
final class TraceCsv implements TracePrinter {
    private final Terminal terminal;

    TraceCsv(List<String> peers, Terminal terminal) {
        this.terminal = terminal;
        List<String> heading = new ArrayList<>(List.of("frame"));
        peers.forEach(peer -> heading.add(Csv.text(peer)));
        heading.add("differs");
        peers.forEach(peer -> heading.add(Csv.text(peer + " status")));
        terminal.line(String.join(",", heading));
    }

    @Override
    public void print(List<Row> rows) {
        for (Row row : rows) {
            List<String> cells = new ArrayList<>(List.of(Long.toString(row.frame())));
            row.cells().forEach(cell -> cells.add(value(cell)));
            cells.add(Boolean.toString(row.differs()));
            row.cells().forEach(cell -> cells.add(cell.status()));
            terminal.line(String.join(",", cells));
        }
    }

    private static String value(Row.Cell cell) {
        Value value = cell.sample().valueOrNull();
        if (value == null) {
            return "";
        }
        return switch (value) {
            case Value.Real(double number) when !Double.isFinite(number) -> Csv.text(Double.toString(number));
            case Value.Numeric number -> Json.text(number);
            case Value.Text(String text) -> Csv.text(text);
            case Bytes bytes -> Csv.text(bytes.base64());
            default -> Csv.text(Json.text(value));
        };
    }
}
