package dev.rollscope.plugins.network.replication;

import java.util.Optional;
import java.util.stream.LongStream;

/** Lags in frames. Percentiles are by nearest rank, so each is a lag that occurred. */
public record Lags(int count, long median, long p95, long longest) {
    public static Optional<Lags> of(LongStream lags) {
        long[] sorted = lags.sorted().toArray();
        return sorted.length == 0
                ? Optional.empty()
                : Optional.of(new Lags(sorted.length, rank(sorted, 50), rank(sorted, 95), rank(sorted, 100)));
    }

    private static long rank(long[] sorted, int percent) {
        return sorted[(int) Math.ceilDiv((long) sorted.length * percent, 100) - 1];
    }
}
