package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Samples what is logged between the passes: metrics, marks and packets. */
final class EventSampler {
    private static final Map<String, SampleKind> METRICS = Map.of(
            "rttMs", SampleKind.ROUND_TRIP,
            "allocBytes", SampleKind.ALLOCATION,
            "snapshotsLive", SampleKind.SNAPSHOTS_LIVE,
            "rebinds", SampleKind.REBINDS,
            "recreations", SampleKind.RECREATIONS);

    private final SampleColumns columns;
    private final Map<String, FrameSamples.Builder> sent = new TreeMap<>();
    private final Map<String, FrameSamples.Builder> received = new TreeMap<>();

    EventSampler(Peer peer, PassAttribution attribution, SampleColumns columns) {
        this.columns = columns;
        RecordedEvents events = peer.recording().events();
        FrameRange span = peer.index().frames().span().orElse(FrameRange.ALL);
        for (int event = 0; event < events.size(); event++) {
            long reached = attribution.frameOf(events.passesBefore(event));
            switch (events.get(event)) {
                case Event.Metric metric -> metric(place(metric.frame(), reached, span), metric);
                case Event.Mark mark -> mark(place(mark.frame(), reached, span), mark);
                case Event.Packet packet -> packet(reached, packet, PlayTime.includes(peer.recording(), event));
                default -> {}
            }
        }
    }

    private static long place(OptionalLong logged, long reached, FrameRange span) {
        return Math.clamp(logged.orElse(reached), span.first(), span.last());
    }

    private void metric(long frame, Event.Metric metric) {
        metric.values().forEach((name, value) -> {
            SampleKind kind = METRICS.get(name);
            if (kind != null && FrameSamples.isPlausible(value)) {
                columns.of(kind).add(frame, value);
            }
        });
    }

    private void mark(long frame, Event.Mark mark) {
        if (mark.name().equals("stall")) {
            columns.of(SampleKind.STALLS).add(frame, 1);
        } else if (mark.name().equals("catch-up")
                && mark.data() instanceof StructValue data
                && data.get("frames") instanceof Value.Numeric frames
                && data.get("ms") instanceof Value.Numeric millis
                && FrameSamples.isPlausible(frames.approximate())
                && FrameSamples.isPlausible(millis.approximate())) {
            columns.of(SampleKind.CAUGHT_UP_FRAMES).add(frame, frames.approximate());
            columns.of(SampleKind.CATCH_UP_MILLIS).add(frame, millis.approximate());
        }
    }

    private void packet(long frame, Event.Packet packet, boolean inPlay) {
        if (!packet.outgoing() && packet.fate() == Event.Packet.Fate.LOST) {
            return;
        }
        double bytes = inPlay ? (double) Math.max(0, packet.bytes()) : 0;
        columns.of(packet.outgoing() ? SampleKind.BYTES_SENT : SampleKind.BYTES_RECEIVED)
                .accumulate(frame, bytes);
        String channel = packet.channel();
        if (channel != null) {
            (packet.outgoing() ? sent : received)
                    .computeIfAbsent(channel, _ -> new FrameSamples.Builder())
                    .accumulate(frame, bytes);
        }
    }

    /** Bytes by the channel's name. */
    Map<String, FrameSamples> channels(boolean outgoing) {
        Map<String, FrameSamples> channels = new TreeMap<>();
        (outgoing ? sent : received).forEach((name, bytes) -> channels.put(name, bytes.build()));
        return channels;
    }
}
