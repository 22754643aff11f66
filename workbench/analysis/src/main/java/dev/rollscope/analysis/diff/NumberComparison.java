package dev.rollscope.analysis.diff;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Decides whether two logged numbers are equal, and measures how far apart they are. */
@PluginApi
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
     * @param widenedToo whether a float printed in full as a double counts, which is safe only if the game has no
     *     doubles
     */
    static boolean spellSameFloat(Value.Numeric a, Value.Numeric b, boolean widenedToo) {
        return Float.compare((float) a.approximate(), (float) b.approximate()) == 0
                && spellsFloat(a, widenedToo)
                && spellsFloat(b, widenedToo);
    }

    /** Whether the number is a finite double, printed exactly or in its shortest form. */
    public static boolean isDouble(Value.Numeric number) {
        BigDecimal exact = number.exact();
        double value = number.approximate();
        return exact != null
                && Double.isFinite(value)
                && (exact.compareTo(new BigDecimal(value)) == 0 || exact.compareTo(BigDecimal.valueOf(value)) == 0);
    }

    /** Whether it is exactly a 32-bit float, or has no more digits than a float is printed with. */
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

    /** The signed distance in ULPs: of a 32-bit float if both are such, else of a double. Empty for integers. */
    public static OptionalLong ulpsApart(Value.Numeric from, Value.Numeric to, boolean singlePrecision) {
        double x = from.approximate();
        double y = to.approximate();
        if (!(from instanceof Value.Real || to instanceof Value.Real) || !Double.isFinite(x - y) || x * y < 0) {
            return OptionalLong.empty();
        }
        boolean narrow = singlePrecision || ((float) x == x && (float) y == y);
        long ulps = narrow
                ? (long) Float.floatToIntBits(Math.abs((float) y)) - Float.floatToIntBits(Math.abs((float) x))
                : Double.doubleToLongBits(Math.abs(y)) - Double.doubleToLongBits(Math.abs(x));
        return OptionalLong.of(x + y < 0 ? -ulps : ulps);
    }
}
