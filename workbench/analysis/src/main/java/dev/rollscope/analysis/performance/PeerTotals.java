package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A peer's figures, as defined in docs/command-line.md. One that the log cannot give is null, never 0.
 *
 * @param misses by player; {@code guesses} has the same keys
 * @param inferredMisses whether the guesses were worked out by the adapter rather than logged
 * @param cost of one pass, in microseconds
 */
public record PeerTotals(
        String peer,
        @Nullable Long firstFrame,
        @Nullable Long lastFrame,
        int passes,
        @Nullable Integer resimulated,
        @Nullable Integer rollbacks,
        @Nullable Long maxDepth,
        @Nullable Map<String, Integer> misses,
        @Nullable Map<String, Integer> guesses,
        boolean inferredMisses,
        int settled,
        @Nullable Double durationMs,
        @Nullable Percentiles cost,
        @Nullable Traffic sent,
        @Nullable Traffic received) {

    public record Traffic(long packets, long bytes) {
        static @Nullable Traffic of(Recording recording, boolean outgoing) {
            long[] sizes = recording
                    .events()
                    .ofType(Event.Packet.class)
                    .filter(packet -> packet.outgoing() == outgoing)
                    .filter(packet -> outgoing || packet.fate() != Event.Packet.Fate.LOST)
                    .mapToLong(Event.Packet::bytes)
                    .toArray();
            return sizes.length == 0
                    ? null
                    : new Traffic(sizes.length, Arrays.stream(sizes).sum());
        }
    }

    public static PeerTotals of(Peer peer) {
        return of(peer, new PeerPredictions(peer));
    }

    public static PeerTotals of(Peer peer, PeerPredictions predictions) {
        RecordedPasses passes = peer.passes();
        boolean ran = passes.size() > 0;
        Optional<FrameRange> span = peer.index().frames().span();
        Map<String, Integer> misses = new LinkedHashMap<>();
        Map<String, Integer> guesses = new LinkedHashMap<>();
        for (PeerPredictions.Player player : predictions.players()) {
            misses.put(player.id(), player.misses().size());
            guesses.put(player.id(), player.predicted());
        }
        boolean tellsMisses = predictions.missingFeature().isEmpty();
        double[] costs = logged(IntStream.range(0, passes.size()), passes::costMicros);
        double[] times = logged(IntStream.range(0, passes.size()), passes::timeMs);
        return new PeerTotals(
                peer.name(),
                span.map(FrameRange::first).orElse(null),
                span.map(FrameRange::last).orElse(null),
                passes.size(),
                ran ? passes.size() - peer.index().frames().size() : null,
                ran ? peer.rollbacks().all().size() : null,
                ran ? peer.rollbacks().deepest() : null,
                tellsMisses ? misses : null,
                tellsMisses ? guesses : null,
                peer.recording().infers(Feature.GUESSES),
                peer.settledFrames().size(),
                times.length < 2 ? null : times[times.length - 1] - times[0],
                Percentiles.of(costs),
                Traffic.of(peer.recording(), true),
                Traffic.of(peer.recording(), false));
    }

    private static double[] logged(IntStream passes, IntToDoubleFunction column) {
        return passes.mapToDouble(column).filter(Double::isFinite).toArray();
    }
}
