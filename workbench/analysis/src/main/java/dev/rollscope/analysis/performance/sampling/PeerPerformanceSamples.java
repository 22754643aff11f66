package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All the performance samples of one peer, by frame. Immutable. */
@PluginApi
public final class PeerPerformanceSamples {
    /** In a log without stall marks, a wait of more than this many frame times counts as a stall. */
    public static final int STALL_FRAME_TIMES = 3;

    private static final int USUAL_TICK_RATE = 60;
    private static final int SPIKE_WINDOW = 5;

    private final Peer peer;
    private final PeerPredictions predictions;
    private final PassCostAttribution attribution;
    private final PeerElapsedPlayTime time;
    private final ZoneTimings costs;
    private final Map<PerformanceSampleKind, PerformanceSamplesByFrame> samples;
    private final Traffic sent;
    private final Traffic received;
    private final boolean infersStalls;

    /** One direction's totals over the whole log, and its bytes during play by channel. */
    public record Traffic(long packets, long bytes, Map<String, PerformanceSamplesByFrame> channels) {}

    /** {@code earlier} is the previous profile of the same growing log, whose part is not read again. */
    public PeerPerformanceSamples(
            Peer peer,
            PacketLossSampleCollector losses,
            @Nullable PeerPerformanceSamples earlier,
            Runnable checkCancelled) {
        this.peer = peer;
        predictions = new PeerPredictions(peer);
        attribution = new PassCostAttribution(peer);
        time = new PeerElapsedPlayTime(peer, attribution);
        costs = new ZoneTimings(peer.passes(), earlier == null ? null : earlier.costs, checkCancelled);
        PerformanceSampler sampler = new PerformanceSampler(peer, attribution);
        samples = sampler.sample(predictions, costs, losses);
        sent = sampler.sent.build();
        received = sampler.received.build();
        samples.put(PerformanceSampleKind.SPIKES, spikes(samples(PerformanceSampleKind.FIRST_PASS_COST)));
        OptionalDouble rate = peer.recording().header().tickRate();
        infersStalls = !has(PerformanceSampleKind.STALLS) && has(PerformanceSampleKind.PAUSE) && rate.isPresent();
        if (infersStalls) {
            samples.put(
                    PerformanceSampleKind.STALLS,
                    longerThan(STALL_FRAME_TIMES * 1000 / rate.orElseThrow(), samples(PerformanceSampleKind.PAUSE)));
        }
    }

    /** The frames that cost more than twice the median of the frames around them, each with its excess. */
    private static PerformanceSamplesByFrame spikes(PerformanceSamplesByFrame costs) {
        PerformanceSamplesByFrame.Builder spikes = new PerformanceSamplesByFrame.Builder();
        double[] around = new double[SPIKE_WINDOW];
        for (int at = 0; at < costs.size() && costs.size() >= SPIKE_WINDOW; at++) {
            int start = Math.clamp(at - SPIKE_WINDOW / 2L, 0, costs.size() - SPIKE_WINDOW);
            Arrays.setAll(around, offset -> costs.value(start + offset));
            Arrays.sort(around);
            double usual = around[SPIKE_WINDOW / 2];
            if (usual > 0 && costs.value(at) > 2 * usual) {
                spikes.add(costs.frame(at), costs.value(at) - usual);
            }
        }
        return spikes.build();
    }

    private static PerformanceSamplesByFrame longerThan(double millis, PerformanceSamplesByFrame pauses) {
        PerformanceSamplesByFrame.Builder stalls = new PerformanceSamplesByFrame.Builder();
        for (int at = 0; at < pauses.size(); at++) {
            if (pauses.value(at) > millis) {
                stalls.add(pauses.frame(at), 1);
            }
        }
        return stalls.build();
    }

    public Peer peer() {
        return peer;
    }

    public PeerPredictions predictions() {
        return predictions;
    }

    public FrameSet frames() {
        return peer.index().frames();
    }

    public PerformanceSamplesByFrame samples(PerformanceSampleKind kind) {
        return samples.getOrDefault(kind, PerformanceSamplesByFrame.NONE);
    }

    public boolean has(PerformanceSampleKind kind) {
        return !samples(kind).isEmpty();
    }

    public Traffic traffic(boolean outgoing) {
        return outgoing ? sent : received;
    }

    public PeerElapsedPlayTime time() {
        return time;
    }

    public boolean infersStalls() {
        return infersStalls;
    }

    public boolean isClient() {
        return peer.recording().header().role() == RecordingHeader.Role.CLIENT;
    }

    /** Whether the game says that its times come from a model of its costs, and not from a clock. */
    public boolean isModelled() {
        return new Value.Text("modelled")
                .equals(peer.recording().header().meta().get("times"));
    }

    /** Whether records are lost or unreadable, so that the figures may be too good. */
    public boolean isDamaged() {
        return costs.anyUnreadable
                || !peer.recording().origin().trusted()
                || peer.recording().events().contains(Event.Gap.class);
    }

    /** From the header, else from the log's times, else 60. */
    public long framesPerSecond() {
        double seconds = time.millis().sum() / 1000;
        double byTimes = seconds > 0 ? (frames().span().orElseThrow().length() - 1) / seconds : USUAL_TICK_RATE;
        return Math.clamp(Math.round(peer.recording().header().tickRate().orElse(byTimes)), 1, 10_000);
    }

    /** Microseconds by zone in the first passes of these frames. */
    public Map<String, Double> firstPassZones(FrameRange range) {
        int from = frames().slotFrom(range.first());
        return zonesOf(IntStream.range(from, frames().slotFrom(range.last() + 1))
                .map(peer.index()::firstRow)
                .toArray());
    }

    /** Microseconds by zone in the resimulation that came before these frames. */
    public Map<String, Double> resimulationZones(FrameRange range) {
        return zonesOf(
                IntStream.range(0, costs.zones.isEmpty() ? 0 : peer.passes().size())
                        .filter(pass -> !attribution.isFirst(pass) && range.contains(attribution.frameOf(pass)))
                        .toArray());
    }

    public Map<String, Double> zonesOf(int[] passes) {
        Map<String, Double> totals = new LinkedHashMap<>();
        costs.zones.forEach((name, micros) -> {
            double total = 0;
            for (int pass : passes) {
                total += micros[pass];
            }
            totals.put(name, total);
        });
        return totals;
    }
}
