package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.peer.Percentiles;
import java.util.Optional;
import java.util.stream.LongStream;

/** Lags in frames. Percentiles are by nearest rank, so each is a lag that occurred. */
public record Lags(int count, long median, long p95, long longest) {
    public static Optional<Lags> of(LongStream lags) {
        return Optional.ofNullable(Percentiles.of(lags.asDoubleStream().toArray()))
                .map(all -> new Lags(all.count(), (long) all.p50(), (long) all.p95(), (long) all.max()));
    }
}
