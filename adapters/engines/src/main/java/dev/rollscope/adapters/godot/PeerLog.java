package dev.rollscope.adapters.godot;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.Header;
import dev.rollscope.model.RecordingWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One peer's log of one match: its recording, and what tells which match that was. */
final class PeerLog {
    private final Dialect dialect;
    private final RecordingWriter writer;

    private final Header.Builder header = new Header.Builder();
    private final Pace pace = new Pace();
    private final Map<String, Exchange> exchanges = new HashMap<>();
    private @Nullable Timeline timeline;
    private boolean ran;
    private boolean intact = true;
    private boolean closed;
    private long newestInputTick;

    /** {@code start} is null where the log's header was lost. */
    PeerLog(Dialect dialect, RecordingWriter writer, Entry.@Nullable Start start) {
        this.dialect = dialect;
        this.writer = writer;
        if (start != null) {
            header.peer = start.peer();
            header.localPlayers = List.of(start.peer());
            header.meta = start.matchInfo();
        }
        timeline = new Timeline(writer, header.peer);
    }

    void add(Entry entry) {
        if (entry instanceof Entry.Frame frame) {
            Entry.Tick step = frame.tick();
            if (step != null) {
                observe(step, frame.timeMs());
            }
            for (Entry.PerPeer received : frame.ticksReceived()) {
                Exchange exchange = mention(received.peer());
                if (exchange != null) {
                    exchange.received(received.numbers());
                }
            }
        }
        intact &= !(entry instanceof Entry.Lost);
        requireNonNull(timeline).add(entry);
    }

    private void observe(Entry.Tick step, double timeMs) {
        pace.step(timeMs);
        ran |= step.ran();
        newestInputTick = step.inputTick().orElse(newestInputTick);
        if (header.inputDelay.isEmpty() && step.inputTick().isPresent()) {
            long delay = step.inputTick().getAsLong() - step.number();
            if (delay >= 0 && delay <= Integer.MAX_VALUE) {
                header.inputDelay = OptionalInt.of((int) delay);
            }
        }
        for (Entry.PerPeer sent : step.messageSizes()) {
            mention(sent.peer());
        }
        for (Entry.Lag lag : step.lags()) {
            Exchange exchange = mention(lag.peer());
            if (exchange != null && intact && header.inputDelay.isPresent()) {
                exchange.add(lag, step.number() + header.inputDelay.getAsInt(), step.skip() != null);
            }
        }
    }

    private @Nullable Exchange mention(String peer) {
        if (!exchanges.containsKey(peer) && exchanges.size() < EntryBuilder.MAX_PEERS) {
            exchanges.put(peer, new Exchange());
        }
        return exchanges.get(peer);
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
        requireNonNull(timeline).finish();
        timeline = null;
        header.tickRate = pace.tickRate();
        if (isSpectator()) {
            header.localPlayers = List.of();
        }
        exchanges.values().forEach(Exchange::trim);
        // JSON lines have no closing mark.
        boolean hasItsEnd = closed && intact && dialect != Dialect.JSON_LINES;
        writer.identify(
                new GodotEvidence(dialect, header.build(), pace, exchanges, isSpectator(), hasItsEnd, newestInputTick));
        publish();
    }

    /** A spectator runs ticks and never takes input. */
    private boolean isSpectator() {
        return ran && header.inputDelay.isEmpty();
    }
}
