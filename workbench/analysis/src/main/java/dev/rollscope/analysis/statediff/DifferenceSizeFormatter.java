package dev.rollscope.analysis.statediff;

import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.NumberComparison;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The size of a difference in a few characters, such as "+4e-6 · 1 ULP". */
final class DifferenceSizeFormatter {
    private static final int MAX_ULPS_SHOWN = 9_999;

    private DifferenceSizeFormatter() {}

    static String of(AttributeDifference difference, boolean singlePrecision) {
        return switch (difference.kind()) {
            case MISSING -> "missing";
            case ORDER -> "order";
            case VALUE, INPUT -> between(List.copyOf(difference.values().values()), singlePrecision);
        };
    }

    /** Measures from the most common value to the first one that differs from it. */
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
        long ulps =
                Math.abs(NumberComparison.ulpsApart(from, to, singlePrecision).orElse(0));
        boolean close = ulps > 0 && ulps <= MAX_ULPS_SHOWN;
        return (delta.signum() > 0 ? "+" : "")
                + NumberFormatter.significant(delta, close ? 1 : 4)
                + (close ? " · " + ulps + " ULP" : "");
    }
}
