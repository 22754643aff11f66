package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.prediction.RingBuffers;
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
final class PeerSampler implements Recording.Visitor {
    private static final Map<String, SampleKind> METRICS = Map.of(
            "rttMs", SampleKind.ROUND_TRIP,
            "allocBytes", SampleKind.ALLOCATION,
            "snapshotsLive", SampleKind.SNAPSHOTS_LIVE,
            "rebinds", SampleKind.REBINDS,
            "recreations", SampleKind.RECREATIONS);

    private final Peer peer;
    private final RecordedPasses passes;
    private final PassAttribution attribution;
    private final FrameRange span;
    private final Map<SampleKind, FrameSamples.Builder> columns = new EnumMap<>(SampleKind.class);

    final Direction sent = new Direction();
    final Direction received = new Direction();

    /** The packets that went one way: the sizes of all of them, and the bytes of each channel during play. */
    static final class Direction {
        final LongSummaryStatistics sizes = new LongSummaryStatistics();
        private final Map<String, FrameSamples.Builder> channels = new HashMap<>();

        PeerProfile.Traffic build() {
            Map<String, FrameSamples> built = new TreeMap<>();
            channels.forEach((name, bytes) -> built.put(name, bytes.build()));
            return new PeerProfile.Traffic(sizes.getCount(), sizes.getSum(), built);
        }
    }

    /** Microseconds since the last new frame; NaN once a pass among them has no cost. */
    private double pending;

    private int lastFirst = -1;

    /** During a stall, the time of the newest mark or pass since it began; otherwise NaN. */
    private double stalledUntil = Double.NaN;

    /** Whether a resync skipped frames. Any other skipped frames were run but not logged. */
    private boolean resynced;

    PeerSampler(Peer peer, PassAttribution attribution) {
        this.peer = peer;
        this.attribution = attribution;
        passes = peer.passes();
        span = peer.index().frames().span().orElse(FrameRange.ALL);
    }

    Map<SampleKind, FrameSamples> sample(PeerPredictions predictions, ZoneTimings costs, PacketLossSampler losses) {
        peer.recording().replay(this);
        if (lastFirst >= 0) {
            // A peer that never recovers from a stall has waited until its log ends.
            addIfPlausible(SampleKind.PAUSE, passes.frame(lastFirst), stalledUntil - passes.timeMs(lastFirst));
        }
        for (Rollback rollback : peer.rollbacks().all()) {
            column(SampleKind.ROLLBACKS).add(attribution.frameOf(rollback.firstPass()), (double) rollback.depth());
        }
        for (PeerPredictions.Player player : predictions.players()) {
            player.misses().stream().forEach(frame -> column(SampleKind.MISSES).add(frame, 1));
        }
        for (int pass = 0; pass < passes.size(); pass++) {
            long bytes = costs.snapshotBytes.getLong(pass);
            if (bytes >= 0) {
                column(SampleKind.SNAPSHOT_BYTES).add(attribution.frameOf(pass), (double) bytes);
            }
        }
        losses.sample(peer, column(SampleKind.LOST), column(SampleKind.DELIVERED));
        Map<SampleKind, FrameSamples> built = new EnumMap<>(SampleKind.class);
        columns.forEach((kind, builder) -> built.put(kind, builder.build()));
        return built;
    }

    private FrameSamples.Builder column(SampleKind kind) {
        return columns.computeIfAbsent(kind, _ -> new FrameSamples.Builder());
    }

    private void addIfPlausible(SampleKind kind, long frame, double value) {
        if (FrameSamples.isPlausible(value)) {
            column(kind).add(frame, value);
        }
    }

    @Override
    public void pass(int pass) {
        long frame = attribution.frameOf(pass);
        double cost = FrameSamples.isPlausible(passes.costMicros(pass)) ? passes.costMicros(pass) : Double.NaN;
        pending += cost;

        if (attribution.isFirst(pass)) {
            newFrame(pass, frame, cost);
        } else {
            prolongStall(passes.timeMs(pass));
            column(SampleKind.RESIMULATED).accumulate(frame, 1);
            if (!Double.isNaN(cost)) {
                column(SampleKind.RESIMULATION_COST).accumulate(frame, cost);
            }
        }
        OptionalInt ringSize = peer.recording().header().ringSize();
        if (ringSize.isPresent() && passes.confirmed(pass).isPresent()) {
            column(SampleKind.HEADROOM).add(frame, (double) RingBuffers.headroomAt(peer, pass, ringSize.getAsInt()));
        }
    }

    private void newFrame(int pass, long frame, double cost) {
        addIfPlausible(SampleKind.FIRST_PASS_COST, frame, cost);
        if (!Double.isNaN(pending)) {
            column(SampleKind.FRAME_COST).add(frame, pending);
        }
        pending = 0;
        if (lastFirst >= 0 && (resynced || passes.frame(lastFirst) == frame - 1)) {
            addIfPlausible(SampleKind.PAUSE, frame, passes.timeMs(pass) - passes.timeMs(lastFirst));
        }
        resynced = false;
        stalledUntil = Double.NaN;
        lastFirst = pass;
        for (Inputs.Used used : passes.inputs(pass).players()) {
            if (used.guessed()) {
                column(SampleKind.PREDICTIONS).accumulate(frame, 1);
            }
        }
    }

    @Override
    public void event(int event) {
        RecordedEvents events = peer.recording().events();
        long reached = attribution.frameOf(events.passesBefore(event));
        switch (events.get(event)) {
            case Event.Packet packet -> packet(reached, packet, PlayTime.includes(peer.recording(), event));
            case Event.Metric metric -> metric(withinSpan(metric.frame().orElse(reached)), metric);
            case Event.Restore restore -> {
                pending += FrameSamples.isPlausible(restore.costMicros()) ? restore.costMicros() : 0;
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
        column(packet.outgoing() ? SampleKind.BYTES_SENT : SampleKind.BYTES_RECEIVED)
                .accumulate(frame, bytes);
        if (packet.channel() != null) {
            direction
                    .channels
                    .computeIfAbsent(packet.channel(), _ -> new FrameSamples.Builder())
                    .accumulate(frame, bytes);
        }
    }

    private void metric(long frame, Event.Metric metric) {
        metric.values().forEach((name, value) -> {
            SampleKind kind = METRICS.get(name);
            if (kind != null) {
                addIfPlausible(kind, frame, value);
            }
        });
    }

    private void mark(long frame, Event.Mark mark) {
        prolongStall(mark.timeMs());
        if (mark.name().equals("stall")) {
            stalledUntil = Double.isNaN(stalledUntil) ? mark.timeMs() : stalledUntil;
            column(SampleKind.STALLS).add(frame, 1);
        } else if (mark.name().equals("catch-up")
                && mark.data() instanceof StructValue data
                && data.get("frames") instanceof Value.Numeric frames
                && data.get("ms") instanceof Value.Numeric millis
                && FrameSamples.isPlausible(frames.approximate())
                && FrameSamples.isPlausible(millis.approximate())) {
            column(SampleKind.CAUGHT_UP_FRAMES).add(frame, frames.approximate());
            column(SampleKind.CATCH_UP_MILLIS).add(frame, millis.approximate());
        }
    }
}
