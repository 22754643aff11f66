package dev.rollscope.adapters.godot.recording;

import dev.rollscope.model.Event;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Writes the events of a physics step: stalls, packets sent and input lags. */
final class GodotEventWriter {
    private static final int TICKS_PER_METRIC = 30;

    private final RecordingWriter writer;
    private @Nullable Stall stall;
    private int stalledSteps;

    private record Stall(long tick, double timeMs, GodotLogEntry.Skip skip) {}

    GodotEventWriter(RecordingWriter writer) {
        this.writer = writer;
    }

    /** Consecutive steps that were skipped for the same reason are one stall, which is written once it is over. */
    void trackStall(GodotLogEntry.Tick step, double timeMs) {
        GodotLogEntry.Skip skip = step.skip();
        if (stall != null && (skip == null || !skip.reason().equals(stall.skip.reason()))) {
            endStall();
        }
        if (skip != null) {
            stall = stall == null ? new Stall(step.number(), timeMs, skip) : stall;
            stalledSteps++;
        }
    }

    void endStall() {
        if (stall == null) {
            return;
        }
        StructValue.Builder data = StructValue.builder()
                .put("reason", new Value.Text(stall.skip.reason()))
                .put("frames", new Value.Int(stalledSteps));
        String message = stall.skip.message();
        if (message != null) {
            data.put("message", new Value.Text(message));
        }
        writer.add(new Event.Mark("stall", OptionalLong.of(stall.tick), stall.timeMs, data.build()));
        stall = null;
        stalledSteps = 0;
    }

    void writeTraffic(GodotLogEntry.Tick step, double timeMs) {
        for (GodotLogEntry.PerPeer sent : step.messageSizes()) {
            for (long bytes : sent.numbers()) {
                writer.add(new Event.Packet(
                        timeMs, true, sent.peer(), bytes, null, OptionalLong.empty(), null, Event.Packet.Fate.OK));
            }
        }
        if (step.ran() && step.number() % TICKS_PER_METRIC == 0 && !step.lags().isEmpty()) {
            Map<String, Double> lags = new LinkedHashMap<>();
            for (GodotLogEntry.Lag lag : step.lags()) {
                lags.put("localLag." + lag.peer(), (double) lag.local());
                lags.put("remoteLag." + lag.peer(), (double) lag.remote());
            }
            writer.add(new Event.Metric(OptionalLong.of(step.number()), timeMs, Collections.unmodifiableMap(lags)));
        }
    }
}
