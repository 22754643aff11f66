package dev.rollscope.analysis.text;

import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Formats CSV so that a spreadsheet never runs text from a log as a formula. */
@PluginApi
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

    /**
     * A leading apostrophe disables a formula. Semicolons are quoted too, since some locales separate cells by them.
     */
    public static String text(String text) {
        String inert = FORMULA.matcher(text).lookingAt() ? "'" + text : text;
        return inert.chars().anyMatch(c -> ",;\"\t\r\n".indexOf(c) >= 0)
                ? '"' + inert.replace("\"", "\"\"") + '"'
                : inert;
    }
}
