package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.prediction.SnapshotAndInputRings;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/** Takes a peer's samples in one walk through its log: costs, rollbacks, predictions, metrics, marks and traffic. */
final class PerformanceSampler implements Recording.Visitor {
    private static final Map<String, PerformanceSampleKind> METRICS = Map.of(
            "rttMs", PerformanceSampleKind.ROUND_TRIP,
            "allocBytes", PerformanceSampleKind.ALLOCATION,
            "snapshotsLive", PerformanceSampleKind.SNAPSHOTS_LIVE,
            "rebinds", PerformanceSampleKind.REBINDS,
            "recreations", PerformanceSampleKind.RECREATIONS);

    private final Peer peer;
    private final RecordedPasses passes;
    private final PassCostAttribution attribution;
    private final FrameRange span;
    private final Map<PerformanceSampleKind, PerformanceSamplesByFrame.Builder> columns =
            new EnumMap<>(PerformanceSampleKind.class);

    final Direction sent = new Direction();
    final Direction received = new Direction();

    /** The packets that went one way: the sizes of all of them, and the bytes of each channel during play. */
    static final class Direction {
        final LongSummaryStatistics sizes = new LongSummaryStatistics();
        private final Map<String, PerformanceSamplesByFrame.Builder> channels = new HashMap<>();

        PeerPerformanceSamples.Traffic build() {
            Map<String, PerformanceSamplesByFrame> built = new TreeMap<>();
            channels.forEach((name, bytes) -> built.put(name, bytes.build()));
            return new PeerPerformanceSamples.Traffic(sizes.getCount(), sizes.getSum(), built);
        }
    }

    /** Microseconds since the last new frame; NaN once a pass among them has no cost. */
    private double pending;

    private int lastFirst = -1;

    /** During a stall, the time of the newest mark or pass since it began; otherwise NaN. */
    private double stalledUntil = Double.NaN;

    /** Whether a resync skipped frames. Any other skipped frames were run but not logged. */
    private boolean resynced;

    PerformanceSampler(Peer peer, PassCostAttribution attribution) {
        this.peer = peer;
        this.attribution = attribution;
        passes = peer.passes();
        span = peer.index().frames().span().orElse(FrameRange.ALL);
    }

    Map<PerformanceSampleKind, PerformanceSamplesByFrame> sample(
            PeerPredictions predictions, ZoneTimings costs, PacketLossSampleCollector losses) {
        peer.recording().replay(this);
        if (lastFirst >= 0) {
            // A peer that never recovers from a stall has waited until its log ends.
            addIfPlausible(
                    PerformanceSampleKind.PAUSE, passes.frame(lastFirst), stalledUntil - passes.timeMs(lastFirst));
        }
        for (Rollback rollback : peer.rollbacks().all()) {
            column(PerformanceSampleKind.ROLLBACKS)
                    .add(attribution.frameOf(rollback.firstPass()), (double) rollback.depth());
        }
        for (PeerPredictions.Player player : predictions.players()) {
            player.misses().stream()
                    .forEach(frame -> column(PerformanceSampleKind.MISSES).add(frame, 1));
        }
        for (int pass = 0; pass < passes.size(); pass++) {
            long bytes = costs.snapshotBytes.getLong(pass);
            if (bytes >= 0) {
                column(PerformanceSampleKind.SNAPSHOT_BYTES).add(attribution.frameOf(pass), (double) bytes);
            }
        }
        losses.sample(peer, column(PerformanceSampleKind.LOST), column(PerformanceSampleKind.DELIVERED));
        Map<PerformanceSampleKind, PerformanceSamplesByFrame> built = new EnumMap<>(PerformanceSampleKind.class);
        columns.forEach((kind, builder) -> built.put(kind, builder.build()));
        return built;
    }

    private PerformanceSamplesByFrame.Builder column(PerformanceSampleKind kind) {
        return columns.computeIfAbsent(kind, _ -> new PerformanceSamplesByFrame.Builder());
    }

    private void addIfPlausible(PerformanceSampleKind kind, long frame, double value) {
        if (PerformanceSamplesByFrame.isPlausible(value)) {
            column(kind).add(frame, value);
        }
    }

    @Override
    public void pass(int pass) {
        long frame = attribution.frameOf(pass);
        double cost =
                PerformanceSamplesByFrame.isPlausible(passes.costMicros(pass)) ? passes.costMicros(pass) : Double.NaN;
        pending += cost;

        if (attribution.isFirst(pass)) {
            newFrame(pass, frame, cost);
        } else {
            prolongStall(passes.timeMs(pass));
            column(PerformanceSampleKind.RESIMULATED).accumulate(frame, 1);
            if (!Double.isNaN(cost)) {
                column(PerformanceSampleKind.RESIMULATION_COST).accumulate(frame, cost);
            }
        }
        OptionalInt ringSize = peer.recording().header().ringSize();
        if (ringSize.isPresent() && passes.confirmed(pass).isPresent()) {
            column(PerformanceSampleKind.HEADROOM)
                    .add(frame, (double) SnapshotAndInputRings.headroomAt(peer, pass, ringSize.getAsInt()));
        }
    }

    private void newFrame(int pass, long frame, double cost) {
        addIfPlausible(PerformanceSampleKind.FIRST_PASS_COST, frame, cost);
        if (!Double.isNaN(pending)) {
            column(PerformanceSampleKind.FRAME_COST).add(frame, pending);
        }
        pending = 0;
        if (lastFirst >= 0 && (resynced || passes.frame(lastFirst) == frame - 1)) {
            addIfPlausible(PerformanceSampleKind.PAUSE, frame, passes.timeMs(pass) - passes.timeMs(lastFirst));
        }
        resynced = false;
        stalledUntil = Double.NaN;
        lastFirst = pass;
        for (Inputs.Used used : passes.inputs(pass).players()) {
            if (used.guessed()) {
                column(PerformanceSampleKind.PREDICTIONS).accumulate(frame, 1);
            }
        }
    }

    @Override
    public void event(int event) {
        RecordedEvents events = peer.recording().events();
        long reached = attribution.frameOf(events.passesBefore(event));
        switch (events.get(event)) {
            case Event.Packet packet -> packet(reached, packet, PeerElapsedPlayTime.includes(peer.recording(), event));
            case Event.Metric metric -> metric(withinSpan(metric.frame().orElse(reached)), metric);
            case Event.Restore restore -> {
                pending += PerformanceSamplesByFrame.isPlausible(restore.costMicros()) ? restore.costMicros() : 0;
                resynced |= restore.fromServer();
            }
            case Event.Mark mark -> mark(withinSpan(mark.frame().orElse(reached)), mark);
            case Event.Gap _ -> {
                pending = Double.NaN;
                lastFirst = -1;
            }
            default -> {}
        }
    }

    private void prolongStall(double timeMs) {
        stalledUntil = timeMs > stalledUntil ? timeMs : stalledUntil;
    }

    private long withinSpan(long frame) {
        return Math.clamp(frame, span.first(), span.last());
    }

    private void packet(long frame, Event.Packet packet, boolean inPlay) {
        if (!packet.outgoing() && packet.fate() == Event.Packet.Fate.LOST) {
            return;
        }
        Direction direction = packet.outgoing() ? sent : received;
        long size = Math.max(0, packet.bytes());
        direction.sizes.accept(size);
        double bytes = inPlay ? (double) size : 0;
        column(packet.outgoing() ? PerformanceSampleKind.BYTES_SENT : PerformanceSampleKind.BYTES_RECEIVED)
                .accumulate(frame, bytes);
        if (packet.channel() != null) {
            direction
                    .channels
                    .computeIfAbsent(packet.channel(), _ -> new PerformanceSamplesByFrame.Builder())
                    .accumulate(frame, bytes);
        }
    }

    private void metric(long frame, Event.Metric metric) {
        metric.values().forEach((name, value) -> {
            PerformanceSampleKind kind = METRICS.get(name);
            if (kind != null) {
                addIfPlausible(kind, frame, value);
            }
        });
    }

    private void mark(long frame, Event.Mark mark) {
        prolongStall(mark.timeMs());
        if (mark.name().equals("stall")) {
            stalledUntil = Double.isNaN(stalledUntil) ? mark.timeMs() : stalledUntil;
            column(PerformanceSampleKind.STALLS).add(frame, 1);
        } else if (mark.name().equals("catch-up")
                && mark.data() instanceof StructValue data
                && data.get("frames") instanceof Value.Numeric frames
                && data.get("ms") instanceof Value.Numeric millis
                && PerformanceSamplesByFrame.isPlausible(frames.approximate())
                && PerformanceSamplesByFrame.isPlausible(millis.approximate())) {
            column(PerformanceSampleKind.CAUGHT_UP_FRAMES).add(frame, frames.approximate());
            column(PerformanceSampleKind.CATCH_UP_MILLIS).add(frame, millis.approximate());
        }
    }
}
