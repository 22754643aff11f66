package dev.rollscope.adapters.godot;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.Header;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.value.Struct;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One peer's log of one match: its recording, and what tells which match that was. */
final class PeerLog {
    private final LogFile file;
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
    PeerLog(LogFile file, Dialect dialect, RecordingWriter writer, Entry.@Nullable Start start) {
        this.file = file;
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

    /** Lets go of the timeline, whose buffers would add up over a folder of logs that wait to be paired. */
    void finish() {
        requireNonNull(timeline).finish();
        timeline = null;
        header.tickRate = pace.tickRate();
        if (isSpectator()) {
            header.localPlayers = List.of();
        }
        publish();
    }

    void nameMatch(String match) {
        header.match = match;
        publish();
    }

    LogFile file() {
        return file;
    }

    Dialect dialect() {
        return dialect;
    }

    @Nullable
    String peer() {
        return header.peer;
    }

    Struct matchInfo() {
        return header.meta;
    }

    /** NaN for a log without times. */
    double startMs() {
        return pace.startMs();
    }

    /** A spectator runs ticks and never takes input. */
    boolean isSpectator() {
        return ran && header.inputDelay.isEmpty();
    }

    /** The other peers that this one's frames name. */
    Set<String> mentioned() {
        return exchanges.keySet();
    }

    /** What this peer heard from the other, checked against what the other logged. */
    Exchange.Echo echoOf(PeerLog other) {
        return exchangeWith(other).checkAgainst(other.exchangeWith(this));
    }

    /** How many ticks of input this peer received beyond the last that the other logged; negative for fewer. */
    long receivedBeyond(PeerLog other) {
        return exchangeWith(other).newestReceived() - other.newestInputTick;
    }

    private Exchange exchangeWith(PeerLog other) {
        return Objects.requireNonNullElseGet(exchanges.get(other.peer()), Exchange::new);
    }

    /** Whether the log is known to hold its last frames. JSON lines have no closing mark. */
    boolean hasItsEnd() {
        return closed && intact && dialect != Dialect.JSON_LINES;
    }

    /** Whether the other is this log again, or a copy, whole or cut. */
    boolean isCopyOf(PeerLog other) {
        return dialect == other.dialect
                && Objects.equals(peer(), other.peer())
                && matchInfo().equals(other.matchInfo())
                && pace.beginsLike(other.pace);
    }
}
