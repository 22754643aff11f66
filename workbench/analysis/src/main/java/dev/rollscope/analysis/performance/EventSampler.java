package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.Events;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/** Samples what is logged between the passes: metrics, marks and packets. */
final class EventSampler {
    private static final Map<String, Measure> METRICS = Map.of(
            "rttMs", Measure.ROUND_TRIP,
            "allocBytes", Measure.ALLOCATION,
            "snapshotsLive", Measure.SNAPSHOTS_LIVE,
            "rebinds", Measure.REBINDS,
            "recreations", Measure.RECREATIONS);

    private final Columns columns;
    private final Map<String, Samples.Builder> sent = new TreeMap<>();
    private final Map<String, Samples.Builder> received = new TreeMap<>();
    private final PacketLoss loss;

    EventSampler(Peer peer, Charges charges, Columns columns) {
        this.columns = columns;
        Events events = peer.recording().events();
        loss = new PacketLoss(events, columns);
        FrameRange span = peer.index().frames().span().orElse(FrameRange.ALL);
        for (int event = 0; event < events.size(); event++) {
            long reached = charges.frameOf(events.passesBefore(event));
            switch (events.get(event)) {
                case Event.Metric metric -> metric(place(metric.frame(), reached, span), metric);
                case Event.Mark mark -> mark(place(mark.frame(), reached, span), mark);
                case Event.Packet packet -> packet(reached, packet, PlayTime.includes(peer.recording(), event));
                case Event.Gap _ -> loss.forgetNumbers();
                default -> {}
            }
        }
        loss.finish();
    }

    private static long place(OptionalLong logged, long reached, FrameRange span) {
        return Math.clamp(logged.orElse(reached), span.first(), span.last());
    }

    private void metric(long frame, Event.Metric metric) {
        metric.values().forEach((name, value) -> {
            Measure measure = METRICS.get(name);
            if (measure != null && Samples.isAmount(value)) {
                columns.of(measure).add(frame, value);
            }
        });
    }

    private void mark(long frame, Event.Mark mark) {
        if (mark.name().equals("stall")) {
            columns.of(Measure.STALLS).add(frame, 1);
        } else if (mark.name().equals("catch-up")
                && mark.data() instanceof Struct data
                && data.get("frames") instanceof Value.Numeric frames
                && data.get("ms") instanceof Value.Numeric millis
                && Samples.isAmount(frames.approximate())
                && Samples.isAmount(millis.approximate())) {
            columns.of(Measure.CAUGHT_UP_FRAMES).add(frame, frames.approximate());
            columns.of(Measure.CATCH_UP_MILLIS).add(frame, millis.approximate());
        }
    }

    private void packet(long frame, Event.Packet packet, boolean inPlay) {
        loss.take(frame, packet);
        if (!packet.outgoing() && packet.fate() == Event.Packet.Fate.LOST) {
            return;
        }
        double bytes = inPlay ? (double) Math.max(0, packet.bytes()) : 0;
        columns.of(packet.outgoing() ? Measure.BYTES_SENT : Measure.BYTES_RECEIVED)
                .accumulate(frame, bytes);
        String channel = packet.channel();
        if (channel != null) {
            (packet.outgoing() ? sent : received)
                    .computeIfAbsent(channel, _ -> new Samples.Builder())
                    .accumulate(frame, bytes);
        }
    }

    /** Bytes by the channel's name. */
    Map<String, Samples> channels(boolean outgoing) {
        Map<String, Samples> channels = new TreeMap<>();
        (outgoing ? sent : received).forEach((name, bytes) -> channels.put(name, bytes.build()));
        return channels;
    }
}
