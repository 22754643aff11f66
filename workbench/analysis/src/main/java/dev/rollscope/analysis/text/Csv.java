package dev.rollscope.analysis.text;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rows for a spreadsheet, in which text from a log stays text. */
public final class Csv {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final Pattern FORMULA = Pattern.compile("\\s*[-=+@]|[\t\r]");

    private Csv() {}

    public static String row(List<String> cells, char separator) {
        return cells.stream().map(Csv::cell).collect(Collectors.joining(String.valueOf(separator)));
    }

    private static String cell(String text) {
        String inert =
                FORMULA.matcher(text).lookingAt() && !NUMBER.matcher(text).matches() ? "'" + text : text;
        return inert.chars().anyMatch(c -> ",;\"\t\r\n".indexOf(c) >= 0)
                ? '"' + inert.replace("\"", "\"\"") + '"'
                : inert;
    }
}
