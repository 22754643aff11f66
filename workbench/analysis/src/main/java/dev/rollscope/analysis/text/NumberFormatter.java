package dev.rollscope.analysis.text;

import dev.rollscope.model.PluginApi;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Formats numbers for people, the same in every locale. {@link DisplayUnit} adds a unit. */
@PluginApi
public final class NumberFormatter {
    /** Stands for a number that is not known, which is passed as NaN. */
    public static final String UNKNOWN = "–";

    private static final int MAX_PLAIN_DIGITS = 15;
    private static final int DOUBLE_DIGITS = 17;

    private NumberFormatter() {}

    /** "5,400". */
    public static String whole(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** With exactly this many decimals: "1,234.50". */
    public static String fixed(double value, int decimals) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, "%,." + decimals + "f", value) : UNKNOWN;
    }

    /** A whole percentage. It is 0% only for none and 100% only for all, and otherwise "<1%" or ">99%". */
    public static String percent(long part, long whole) {
        long rounded = Math.round(100.0 * part / whole);
        return rounded == 0 && part > 0 ? "<1%" : rounded == 100 && part < whole ? ">99%" : rounded + "%";
    }

    /** As {@link #significant(double, int)}, with commas between the thousands. */
    public static String grouped(double value, int digits) {
        return Math.abs(value) >= Math.pow(10, digits) && Math.abs(value) < Math.pow(10, MAX_PLAIN_DIGITS)
                ? whole(Math.round(value))
                : significant(value, digits);
    }

    public static String significant(double value, int digits) {
        return Double.isFinite(value) ? significant(BigDecimal.valueOf(value), digits) : UNKNOWN;
    }

    /**
     * Rounds to this many significant digits, but keeps every digit before the point: 983040 stays 983040. Very large
     * and very small numbers get an exponent.
     */
    public static String significant(BigDecimal number, int digits) {
        int whole = number.precision() - number.scale();
        BigDecimal rounded = number.round(new MathContext(whole > MAX_PLAIN_DIGITS ? digits : Math.max(digits, whole)))
                .stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        return exponent >= -4 && exponent < MAX_PLAIN_DIGITS
                ? rounded.toPlainString()
                : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }

    /** The fewest digits, from {@code least} on, at which two texts differ; {@code least} if they never do. */
    public static int digitsToTellApart(int least, IntFunction<?> one, IntFunction<?> other) {
        return IntStream.rangeClosed(least, DOUBLE_DIGITS)
                .filter(digits -> !one.apply(digits).equals(other.apply(digits)))
                .findFirst()
                .orElse(least);
    }
}
