package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.performance.sampling.PeerPerformanceSamples;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.analysis.performance.sampling.PerformanceSampleKind;
import dev.rollscope.analysis.performance.sampling.PerformanceSamplesByFrame;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.RecordedPasses;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The counts in {@link PeerStatistics}, which always cover the whole log. One that the log cannot give is null, never
 * 0.
 * @param misses by player
 * @param missesNeed what the log lacks, where {@code misses} is null
 * @param inferredMisses whether the adapter worked out the predictions, which the log does not state
 * @param cost of one pass, in microseconds
 */
public record PeerTotals(
        @Nullable FrameRange frames,
        int passes,
        int settled,
        @Nullable Long resimulated,
        @Nullable Integer rollbacks,
        @Nullable Map<String, Misses> misses,
        @Nullable Feature missesNeed,
        boolean inferredMisses,
        @Nullable Double durationMs,
        @Nullable Percentiles cost,
        @Nullable Traffic sent,
        @Nullable Traffic received) {

    public record Misses(int missed, int predicted) {}

    public record Traffic(long packets, long bytes) {}

    static PeerTotals of(PeerPerformanceSamples profile) {
        Peer peer = profile.peer();
        RecordedPasses passes = peer.passes();
        boolean ran = passes.size() > 0;
        Map<String, Misses> misses = new LinkedHashMap<>();
        for (PeerPredictions.Player player : profile.predictions().players()) {
            misses.put(player.id(), new Misses(player.misses().size(), player.predicted()));
        }
        double[] times = valuesOf(passes, passes::timeMs, Double::isFinite);
        return new PeerTotals(
                profile.frames().span().orElse(null),
                passes.size(),
                peer.settledFrames().size(),
                ran
                        ? Math.round(profile.samples(PerformanceSampleKind.RESIMULATED)
                                .sum())
                        : null,
                ran ? profile.samples(PerformanceSampleKind.ROLLBACKS).size() : null,
                profile.predictions().missingFeature().isEmpty() ? misses : null,
                profile.predictions().missingFeature().orElse(null),
                peer.recording().infers(Feature.GUESSES),
                times.length < 2 ? null : times[times.length - 1] - times[0],
                Percentiles.of(valuesOf(passes, passes::costMicros, PerformanceSamplesByFrame::isPlausible)),
                traffic(profile.traffic(true)),
                traffic(profile.traffic(false)));
    }

    private static double[] valuesOf(RecordedPasses passes, IntToDoubleFunction column, DoublePredicate usable) {
        return IntStream.range(0, passes.size())
                .mapToDouble(column)
                .filter(usable)
                .toArray();
    }

    private static @Nullable Traffic traffic(PeerPerformanceSamples.Traffic logged) {
        return logged.packets() == 0 ? null : new Traffic(logged.packets(), logged.bytes());
    }
}
