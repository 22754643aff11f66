package dev.rollscope.adapters.table;

import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether a table writes its numbers with a decimal point or a decimal comma. */
enum CsvNumberStyle {
    DECIMAL_POINT,
    DECIMAL_COMMA,
    /** Nothing in the sample shows whether {@code 1,234} has a fraction or a thousands separator. */
    UNCLEAR;

    private static final Pattern WITH_COMMA =
            Pattern.compile("[-+]?(?:[0-9]*|[1-9][0-9]{0,2}(?:\\.[0-9]{3})+),[0-9]+(?:[eE][-+]?[0-9]+)?");
    private static final Pattern WITH_POINT =
            Pattern.compile("[-+]?(?:[0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+)\\.[0-9]+(?:[eE][-+]?[0-9]+)?");
    private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\\1[0-9]{3})*+");
    private static final Pattern SPACED =
            Pattern.compile("[-+]?[1-9][0-9]{0,2}(?:[ \u00A0\u202F'][0-9]{3})++(?:[.,][0-9]+)?");

    /** {@code (1.5)} or {@code 1.5-}. Not {@code (1,5)}, which may be a vector. */
    private static final Pattern ACCOUNTANTS_NEGATIVE = Pattern.compile("\\(([0-9][0-9.]*+)\\)|([0-9][0-9.,]*+)-");

    static CsvNumberStyle of(CsvHeader header) {
        List<String> unambiguous = header.sample().stream()
                .flatMap(List::stream)
                .filter(cell -> !GROUPED.matcher(cell).matches())
                .toList();
        if (unambiguous.stream().anyMatch(WITH_POINT.asMatchPredicate())) {
            return DECIMAL_POINT;
        }
        return unambiguous.stream().anyMatch(WITH_COMMA.asMatchPredicate()) ? DECIMAL_COMMA : UNCLEAR;
    }

    /** A frame is an integer, so a point or comma before three digits can only be a thousands separator. */
    static OptionalLong frame(String cell) {
        Value number = PrintedValueParser.number(cell);
        if (number instanceof Value.Int) {
            return PrintedValueParser.frame(number);
        }
        boolean grouped =
                GROUPED.matcher(cell).matches() || SPACED.matcher(cell).matches();
        return PrintedValueParser.frame(
                PrintedValueParser.number(grouped ? cell.replaceAll("[^-0-9]", "") : cell.replace(',', '.')));
    }

    /** If the style is unclear and cells are separated by semicolons, a comma is a decimal comma. */
    Value value(String cell, char separator) throws MalformedTextException {
        Value plain = PrintedValueParser.parse(cell);
        if (!(plain instanceof Value.Text) && (this != DECIMAL_COMMA || cell.indexOf('.') < 0)) {
            return plain;
        }
        Matcher negative = ACCOUNTANTS_NEGATIVE.matcher(cell);
        String text = negative.matches() ? negative.replaceFirst("-$1$2") : cell;
        text = SPACED.matcher(text).matches() ? text.replaceAll("[^-0-9.,]", "") : text;
        Matcher grouped = GROUPED.matcher(text);
        if (grouped.matches()) {
            char mark = grouped.group(1).charAt(0);
            boolean once = text.indexOf(mark) == text.lastIndexOf(mark);
            if (once && mark == ',' && this == UNCLEAR && separator != ';') {
                throw new MalformedTextException("the comma in " + cell + " may be a decimal one or group thousands;"
                        + " write the numbers with a decimal point and no grouping");
            }
            boolean decimal = once && (mark == ',' ? this != DECIMAL_POINT : this != DECIMAL_COMMA);
            text = decimal ? text.replace(',', '.') : text.replace(grouped.group(1), "");
        } else if (WITH_COMMA.matcher(text).matches()) {
            text = text.replace(".", "").replace(',', '.');
        } else if (WITH_POINT.matcher(text).matches()) {
            text = text.replace(",", "");
        }
        return Objects.requireNonNullElse(PrintedValueParser.number(text), plain);
    }
}
