package dev.rollscope.analysis.diff;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The size of a difference in a few characters, such as "+4e-6 · 1 ulp". */
public final class DifferenceSize {
    private static final int LAST_BITS_WORTH_TELLING = 9_999;

    private DifferenceSize() {}

    public static String of(AttributeDifference difference, boolean singlePrecision) {
        return switch (difference.kind()) {
            case MISSING -> "missing";
            case ORDER -> "order";
            case VALUE, INPUT -> between(List.copyOf(difference.values().values()), singlePrecision);
        };
    }

    /** From the commonest number to the first that is not it. */
    private static String between(List<Value> values, boolean singlePrecision) {
        Value usual = values.stream()
                .max(Comparator.comparingInt(value -> Collections.frequency(values, value)))
                .orElse(Value.NULL);
        Value other = values.stream()
                .filter(value -> !value.equals(usual))
                .findFirst()
                .orElse(usual);
        if (!(usual instanceof Value.Numeric from && other instanceof Value.Numeric to)) {
            return "≠";
        }
        BigDecimal delta = NumberComparison.delta(from, to);
        if (delta == null || delta.signum() == 0) {
            return "≠";
        }
        long lastBits =
                Math.abs(NumberComparison.ulpsApart(from, to, singlePrecision).orElse(0));
        boolean close = lastBits > 0 && lastBits <= LAST_BITS_WORTH_TELLING;
        return (delta.signum() > 0 ? "+" : "")
                + NumberFormatter.significant(delta, close ? 1 : 4)
                + (close ? " · " + lastBits + " ulp" : "");
    }
}
