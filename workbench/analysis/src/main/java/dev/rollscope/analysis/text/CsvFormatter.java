package dev.rollscope.analysis.text;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rows for a spreadsheet, in which text from a log stays text. */
public final class CsvFormatter {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final Pattern FORMULA = Pattern.compile("[\\s\\h]*[-=+@]|[\t\r]");

    private CsvFormatter() {}

    /** A cell that is spelled as a number stays one. */
    public static String row(List<String> cells, char separator) {
        return cells.stream()
                .map(cell -> NUMBER.matcher(cell).matches() ? cell : text(cell))
                .collect(Collectors.joining(String.valueOf(separator)));
    }

    /** To nine digits, or whole where it has more. An empty cell stands for a number that is not known. */
    public static String number(double value) {
        return Double.isFinite(value) ? NumberFormatter.significant(value, 9) : "";
    }

    /** An apostrophe keeps a spreadsheet from running it as a formula. Some locales part cells with a semicolon. */
    public static String text(String text) {
        String inert = FORMULA.matcher(text).lookingAt() ? "'" + text : text;
        return inert.chars().anyMatch(c -> ",;\"\t\r\n".indexOf(c) >= 0)
                ? '"' + inert.replace("\"", "\"\"") + '"'
                : inert;
    }
}
