package dev.rollscope.analysis.text;

import dev.rollscope.model.FrameRange;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

public final class Wording {
    private static final int MOST_PLAIN_DIGITS = 15;
    private static final int DIGITS_OF_A_DOUBLE = 17;

    private Wording() {}

    /** "ann", "ann and bob", "ann, bob and cho". */
    public static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** "1 frame", "5,400 frames". */
    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : noun.endsWith("s") || noun.endsWith("ch") ? "es" : "s");
    }

    public static String number(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** "frame 7", "frames 7 to 9". */
    public static String frames(FrameRange range) {
        return range.length() == 1 ? "frame " + range.first() : "frames " + range.first() + " to " + range.last();
    }

    /** "bob", or "peer 2" for a name that is a number. */
    public static String peer(String name) {
        return name.chars().allMatch(Character::isDigit) ? "peer " + name : name;
    }

    /** Only nothing is 0%, and only all is 100%. */
    public static String percent(long part, long whole) {
        long rounded = Math.round(100.0 * part / whole);
        return rounded == 0 && part > 0 ? "<1%" : rounded == 100 && part < whole ? ">99%" : rounded + "%";
    }

    /** As {@link #rounded}, with commas between the thousands. */
    public static String amount(double value, int digits) {
        return Math.abs(value) >= Math.pow(10, digits) && Math.abs(value) < Math.pow(10, MOST_PLAIN_DIGITS)
                ? number(Math.round(value))
                : rounded(BigDecimal.valueOf(value), digits);
    }

    /** The fewest digits, from {@code least} on, at which two texts differ; {@code least} if they never do. */
    public static int digitsToTellApart(int least, IntFunction<?> one, IntFunction<?> other) {
        return IntStream.rangeClosed(least, DIGITS_OF_A_DOUBLE)
                .filter(digits -> !one.apply(digits).equals(other.apply(digits)))
                .findFirst()
                .orElse(least);
    }

    /**
     * To so many significant digits, but never with zeros in place of digits before the point: 983040 stays 983040. Very
     * large and very small numbers get an exponent.
     */
    public static String rounded(BigDecimal number, int digits) {
        int whole = number.precision() - number.scale();
        BigDecimal rounded = number.round(new MathContext(whole > MOST_PLAIN_DIGITS ? digits : Math.max(digits, whole)))
                .stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        return exponent >= -4 && exponent < MOST_PLAIN_DIGITS
                ? rounded.toPlainString()
                : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
}
