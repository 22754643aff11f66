package dev.rollscope.adapters.godot.recording;

import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.godot.GodotEntryBuilder;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One peer's log of one match: its recording, and what tells which match that was. */
final class GodotRecordingBuilder {
    private final GodotLogDialect dialect;
    private final RecordingWriter writer;

    private final RecordingHeader.Builder header = new RecordingHeader.Builder();
    private final GodotStepTimes stepTimes = new GodotStepTimes();
    private final Map<String, GodotAckHistory> acks = new HashMap<>();
    private @Nullable GodotPassWriter passes;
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
        passes = new GodotPassWriter(writer, header.peer);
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
        requireNonNull(passes).add(entry);
    }

    private void observe(GodotLogEntry.Tick step, double timeMs) {
        stepTimes.add(timeMs);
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
        if (!acks.containsKey(peer) && acks.size() < GodotEntryBuilder.MAX_PEERS) {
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

    /** Lets go of the timeline, whose buffers would add up over a file of many matches. */
    void finish() {
        requireNonNull(passes).finish();
        passes = null;
        header.tickRate = stepTimes.tickRate();
        if (isSpectator()) {
            header.localPlayers = List.of();
        }
        acks.values().forEach(GodotAckHistory::trim);
        // JSON lines have no closing mark.
        boolean hasItsEnd = closed && intact && dialect != GodotLogDialect.JSON_LINES;
        writer.identify(new GodotMatchEvidence(
                dialect, header.build(), stepTimes, acks, isSpectator(), hasItsEnd, newestInputTick));
        publish();
    }

    /** A spectator runs ticks and never takes input. */
    private boolean isSpectator() {
        return ran && header.inputDelay.isEmpty();
    }
}
