package dev.rollscope.analysis.diff;

import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** When two logged numbers are the same, and how far apart they are when not. */
public final class NumberComparison {
    private static final int FLOAT_DIGITS = 9;

    private NumberComparison() {}

    /** 1 equals 1.0 and NaN equals NaN; -0.0 differs from 0.0. */
    public static boolean same(Value.Numeric a, Value.Numeric b) {
        if (a instanceof Value.Real && b instanceof Value.Real) {
            return a.equals(b);
        }
        BigDecimal x = a.exact();
        BigDecimal y = b.exact();
        return x != null && y != null && x.compareTo(y) == 0 && isNegativeZero(a) == isNegativeZero(b);
    }

    /**
     * Whether both are ways of printing one 32-bit float.
     *
     * @param widenedToo whether a float printed in full as a double counts, which is safe only if the game has no doubles
     */
    static boolean spellSameFloat(Value.Numeric a, Value.Numeric b, boolean widenedToo) {
        return Float.compare((float) a.approximate(), (float) b.approximate()) == 0
                && spellsFloat(a, widenedToo)
                && spellsFloat(b, widenedToo);
    }

    /** Whether a finite number is a double, in full or at its shortest. */
    public static boolean isDouble(Value.Numeric number) {
        BigDecimal exact = number.exact();
        double value = number.approximate();
        return exact != null
                && Double.isFinite(value)
                && (exact.compareTo(new BigDecimal(value)) == 0 || exact.compareTo(BigDecimal.valueOf(value)) == 0);
    }

    /** Whether it is a 32-bit float in full, or a decimal with no more digits than one is printed with. */
    public static boolean mayBeFloat(Value.Numeric number) {
        return spellsFloat(number, true);
    }

    private static boolean spellsFloat(Value.Numeric number, boolean widenedToo) {
        double value = number.approximate();
        float narrow = (float) value;
        if (!Float.isFinite(narrow) || (narrow == 0 && value != 0)) {
            return false;
        }
        if (!(number instanceof Value.Real)) {
            return same(number, new Value.Real(narrow));
        }
        return (widenedToo && narrow == value)
                || BigDecimal.valueOf(value).stripTrailingZeros().precision() <= FLOAT_DIGITS;
    }

    private static boolean isNegativeZero(Value.Numeric number) {
        return number instanceof Value.Real(double value) && Double.compare(value, -0.0) == 0;
    }

    /** {@code to - from} as the printed decimals give it; null unless both are finite. */
    public static @Nullable BigDecimal delta(Value.Numeric from, Value.Numeric to) {
        BigDecimal x = printed(from);
        BigDecimal y = printed(to);
        return x == null || y == null ? null : y.subtract(x, MathContext.DECIMAL128);
    }

    private static @Nullable BigDecimal printed(Value.Numeric number) {
        return number instanceof Value.Real(double value) && Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                : number.exact();
    }

    /** How many representable floats lie from one to the other, at 32 bits if both are such floats; empty for integers. */
    public static OptionalLong ulpsApart(Value.Numeric from, Value.Numeric to, boolean singlePrecision) {
        double x = from.approximate();
        double y = to.approximate();
        if (!(from instanceof Value.Real || to instanceof Value.Real) || !Double.isFinite(x - y) || x * y < 0) {
            return OptionalLong.empty();
        }
        boolean narrow = singlePrecision || ((float) x == x && (float) y == y);
        long steps = narrow
                ? (long) Float.floatToIntBits(Math.abs((float) y)) - Float.floatToIntBits(Math.abs((float) x))
                : Double.doubleToLongBits(Math.abs(y)) - Double.doubleToLongBits(Math.abs(x));
        return OptionalLong.of(x + y < 0 ? -steps : steps);
    }
}
