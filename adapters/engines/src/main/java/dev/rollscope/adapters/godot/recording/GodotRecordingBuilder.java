package dev.rollscope.adapters.godot.recording;

import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Builds one peer's recording of one match: its passes, its header and the evidence of which match it is. */
final class GodotRecordingBuilder {
    private static final int TIMED_STEPS = 1_200;
    private static final int MIN_TIMED_STEPS = 20;
    private static final int SPAN_STEPS = 120;
    private final GodotLogDialect dialect;
    private final RecordingWriter writer;

    private final RecordingHeader.Builder header = new RecordingHeader.Builder();
    private final DoubleList stepTimes = new DoubleArrayList();
    private final Map<String, GodotAckHistory> acks = new HashMap<>();
    private final GodotEntryToPassConverter passes;
    private boolean ran;
    private boolean intact = true;
    private boolean closed;
    private long newestInputTick;

    /** {@code start} is null where the log's header was lost. */
    GodotRecordingBuilder(GodotLogDialect dialect, RecordingWriter writer, GodotLogEntry.@Nullable Start start) {
        this.dialect = dialect;
        this.writer = writer;
        if (start != null) {
            header.peer = start.peer();
            header.localPlayers = List.of(start.peer());
            header.meta = start.matchInfo();
        }
        passes = new GodotEntryToPassConverter(writer, header.peer);
    }

    void add(GodotLogEntry entry) {
        if (entry instanceof GodotLogEntry.Frame frame) {
            GodotLogEntry.Tick step = frame.tick();
            if (step != null) {
                observe(step, frame.timeMs());
            }
            for (GodotLogEntry.PerPeer received : frame.ticksReceived()) {
                GodotAckHistory history = acksWith(received.peer());
                if (history != null) {
                    history.received(received.numbers());
                }
            }
        }
        intact &= !(entry instanceof GodotLogEntry.Gap);
        passes.add(entry);
    }

    private void observe(GodotLogEntry.Tick step, double timeMs) {
        if (stepTimes.size() < TIMED_STEPS && Double.isFinite(timeMs)) {
            stepTimes.add(timeMs);
        }
        ran |= step.ran();
        newestInputTick = step.inputTick().orElse(newestInputTick);
        if (header.inputDelay.isEmpty() && step.inputTick().isPresent()) {
            long delay = step.inputTick().getAsLong() - step.number();
            if (delay >= 0 && delay <= Integer.MAX_VALUE) {
                header.inputDelay = OptionalInt.of((int) delay);
            }
        }
        for (GodotLogEntry.PerPeer sent : step.messageSizes()) {
            acksWith(sent.peer());
        }
        for (GodotLogEntry.Lag lag : step.lags()) {
            GodotAckHistory history = acksWith(lag.peer());
            if (history != null && intact && header.inputDelay.isPresent()) {
                history.add(lag, step.number() + header.inputDelay.getAsInt(), step.skip() != null);
            }
        }
    }

    private @Nullable GodotAckHistory acksWith(String peer) {
        if (!acks.containsKey(peer) && acks.size() < GodotLogEntry.MAX_PEERS) {
            acks.put(peer, new GodotAckHistory());
        }
        return acks.get(peer);
    }

    void markClosed() {
        closed = true;
        writer.markClosed();
    }

    void publish() {
        writer.describe(header.build());
        writer.publish();
    }

    void finish() {
        passes.finish();
        header.tickRate = stepTimes.size() < MIN_TIMED_STEPS ? OptionalDouble.empty() : tickRate();
        // A spectator simulates ticks but never takes input.
        boolean spectator = ran && header.inputDelay.isEmpty();
        if (spectator) {
            header.localPlayers = List.of();
        }
        acks.values().forEach(GodotAckHistory::trim);
        // JSON lines have no closing mark.
        boolean complete = closed && intact && dialect != GodotLogDialect.JSON_LINES;
        DoubleList firstTimes = new DoubleArrayList(stepTimes.subList(0, Math.min(stepTimes.size(), MIN_TIMED_STEPS)));
        writer.identify(new GodotMatchEvidence(
                dialect, header.peer, header.meta, firstTimes, acks, spectator, complete, newestInputTick));
        publish();
    }

    /** Takes the median of many spans of steps, so that a hitch does not count. Godot's rate is a whole number. */
    private OptionalDouble tickRate() {
        int span = Math.min(SPAN_STEPS, stepTimes.size() / 2);
        double[] durations = new double[stepTimes.size() - span];
        Arrays.setAll(durations, i -> stepTimes.getDouble(i + span) - stepTimes.getDouble(i));
        Arrays.sort(durations);
        double rate = Math.rint(1_000 * span / durations[durations.length / 2]);
        return rate >= 1 && Double.isFinite(rate) ? OptionalDouble.of(rate) : OptionalDouble.empty();
    }
}
