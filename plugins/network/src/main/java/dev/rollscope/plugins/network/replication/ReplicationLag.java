package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.performance.sampling.Percentiles;
import java.util.Optional;
import java.util.stream.LongStream;

/** Lags in frames. Percentiles are by nearest rank, so each is a lag that occurred. */
public record ReplicationLag(int count, long median, long p95, long longest) {
    public static Optional<ReplicationLag> of(LongStream lags) {
        return Optional.ofNullable(Percentiles.of(lags.asDoubleStream().toArray()))
                .map(all -> new ReplicationLag(all.count(), (long) all.p50(), (long) all.p95(), (long) all.max()));
    }
}
