package dev.rollscope.app.trace;

import dev.rollscope.api.Terminal;
import dev.rollscope.model.value.Bytes;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The values come first, side by side, so that a spreadsheet plots them as they are. */
final class TraceCsv implements TracePrinter {
    private static final Pattern FORMULA = Pattern.compile("\\h*[-+=@]");
    /** Some locales part cells with a semicolon. */
    private static final Pattern SEPARATOR = Pattern.compile("[,;\"]");

    private final Terminal terminal;

    TraceCsv(List<String> peers, Terminal terminal) {
        this.terminal = terminal;
        List<String> heading = new ArrayList<>(List.of("frame"));
        peers.forEach(peer -> heading.add(text(peer)));
        heading.add("differs");
        peers.forEach(peer -> heading.add(text(peer + " status")));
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
            case Value.Real(double number) when !Double.isFinite(number) -> text(Double.toString(number));
            case Value.Numeric number -> Json.text(number);
            case Value.Text(String text) -> text(text);
            case Bytes bytes -> text(bytes.base64());
            default -> text(Json.text(value));
        };
    }

    /** An apostrophe keeps a spreadsheet from running a log's text as a formula. */
    private static String text(String text) {
        String inert = FORMULA.matcher(text).lookingAt() ? "'" + text : text;
        return SEPARATOR.matcher(inert).find() ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
    }
}
