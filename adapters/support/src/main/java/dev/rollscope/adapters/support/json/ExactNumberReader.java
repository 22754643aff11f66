package dev.rollscope.adapters.support.json;

import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import tools.jackson.core.JsonParser;

/** Turns a parser's current number into the narrowest value that loses none of its digits. */
final class ExactNumberReader {
    /** This many significant digits tell any two doubles apart. */
    static final int DOUBLE_DIGITS = 17;

    static final double EXACT_INTEGERS = 0x1p53;

    private ExactNumberReader() {}

    static Value integer(JsonParser parser) {
        if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            return new Value.Wide(new BigDecimal(parser.getBigIntegerValue()));
        }
        long number = parser.getLongValue();
        // C prints the float -0.0 as "-0".
        return number == 0 && parser.getStringLength() > 1 ? new Value.Real(-0.0) : Value.Int.of(number);
    }

    static Value decimal(JsonParser parser) {
        int end = parser.getStringOffset() + parser.getStringLength();
        if (parser.getStringLength() > JsonPrinter.EXACT.length()
                && parser.getStringCharacters()[end - JsonPrinter.EXACT.length()] == 'E'
                && parser.getString().endsWith(JsonPrinter.EXACT)) {
            return new Value.Wide(new BigDecimal(parser.getString()));
        }
        double number = parser.getDoubleValue();
        if (Math.abs(number) >= EXACT_INTEGERS && parser.getString().matches("-?[0-9]+\\.0+")) {
            // A 64-bit integer printed with ".0" keeps its digits, unless a double holds it exactly.
            BigDecimal whole = new BigDecimal(parser.getString());
            if (whole.toBigInteger().bitLength() <= Long.SIZE && whole.compareTo(new BigDecimal(number)) != 0) {
                return new Value.Wide(whole);
            }
        }
        boolean inRange = number != 0 && Double.isFinite(number);
        if (inRange && parser.getStringLength() <= DOUBLE_DIGITS + 1) {
            return new Value.Real(number);
        }
        int digits = significantDigits(parser);
        if (digits == 0 || (inRange && digits <= DOUBLE_DIGITS)) {
            return new Value.Real(number);
        }
        BigDecimal logged = new BigDecimal(parser.getString());
        return inRange && isPrinted(number, logged) ? new Value.Real(number) : new Value.Wide(logged);
    }

    /** Whether the decimal is the double rounded to that many digits, as {@code %.20g} prints it. */
    private static boolean isPrinted(double number, BigDecimal decimal) {
        BigDecimal error = new BigDecimal(number).subtract(decimal).abs();
        return error.add(error).compareTo(decimal.stripTrailingZeros().ulp()) <= 0;
    }

    /** From the first to the last digit that is not zero; none for zero, NaN and the infinities. */
    private static int significantDigits(JsonParser parser) {
        char[] text = parser.getStringCharacters();
        int start = parser.getStringOffset();
        int end = start + parser.getStringLength();
        int seen = 0;
        int significant = 0;
        for (int at = start; at < end && text[at] != 'e' && text[at] != 'E'; at++) {
            if (text[at] >= '1' && text[at] <= '9') {
                significant = ++seen;
            } else if (text[at] == '0' && seen > 0) {
                seen++;
            }
        }
        return significant;
    }
}
