package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.model.PluginApi;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Of {@code count} values, by nearest rank, so that each is a value that occurred. */
@PluginApi
public record Percentiles(int count, double min, double p50, double p95, double p99, double max) {
    /** Takes the array over. Null if it is empty. */
    public static @Nullable Percentiles of(double[] values) {
        Arrays.sort(values);
        int n = values.length;
        return n == 0
                ? null
                : new Percentiles(n, values[0], rank(values, 50), rank(values, 95), rank(values, 99), values[n - 1]);
    }

    /** {@code percent} is from 1 to 100. */
    public static double rank(double[] sorted, long percent) {
        return sorted[(int) Math.ceilDiv(percent * sorted.length, 100) - 1];
    }
}
