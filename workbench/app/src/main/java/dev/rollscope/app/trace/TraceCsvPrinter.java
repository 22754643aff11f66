package dev.rollscope.app.trace;

import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.api.Terminal;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Prints a trace as CSV. The values come first and side by side, so that a spreadsheet can plot them as they are. */
final class TraceCsvPrinter implements TracePrinter {
    private final Terminal terminal;

    TraceCsvPrinter(List<String> peers, Terminal terminal) {
        this.terminal = terminal;
        List<String> heading = new ArrayList<>(List.of("frame"));
        peers.forEach(peer -> heading.add(CsvFormatter.text(peer)));
        heading.add("differs");
        peers.forEach(peer -> heading.add(CsvFormatter.text(peer + " status")));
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
            case Value.Real(double number) when !Double.isFinite(number) -> CsvFormatter.text(Double.toString(number));
            case Value.Numeric number -> JsonPrinter.text(number);
            case Value.Text(String text) -> CsvFormatter.text(text);
            case BytesValue bytes -> CsvFormatter.text(bytes.base64());
            default -> CsvFormatter.text(JsonPrinter.text(value));
        };
    }
}
