package dev.rollscope.adapters.godot;

import dev.rollscope.model.Header;
import dev.rollscope.model.MatchEvidence;
import dev.rollscope.model.value.Struct;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whom a peer talked to, what it heard, and when it started and ended. The format has no match id. */
final class GodotEvidence implements MatchEvidence {
    /** The addon starts all peers within a round trip; the rest allows for clocks that are set by the network. */
    private static final double SAME_START_MS = 2_000;

    private static final int TICKS_IN_FLIGHT = 30;

    /** A game may close its log a moment before it stops sending. */
    private static final int TICKS_AFTER_CLOSING = 8;

    // The ranks of links, the strongest first.
    private static final int COPY = 0;
    private static final int MIRRORED = 1;
    private static final int SIMULTANEOUS = 2;
    private static final int END_TOGETHER = 3;

    private final Dialect dialect;
    private final @Nullable String peer;
    private final Struct matchInfo;
    private final double[] opening;
    private final Map<String, Exchange> exchanges;
    private final boolean spectator;
    private final boolean hasItsEnd;
    private final long newestInputTick;

    GodotEvidence(
            Dialect dialect,
            Header header,
            Pace pace,
            Map<String, Exchange> exchanges,
            boolean spectator,
            boolean hasItsEnd,
            long newestInputTick) {
        this.dialect = dialect;
        this.exchanges = exchanges;
        this.spectator = spectator;
        this.hasItsEnd = hasItsEnd;
        this.newestInputTick = newestInputTick;
        peer = header.peer();
        matchInfo = header.meta();
        opening = pace.opening();
    }

    @Override
    public Link linkTo(MatchEvidence evidence) {
        GodotEvidence other = (GodotEvidence) evidence;
        if (dialect != other.dialect) {
            return new OtherMatch(
                    dialect == Dialect.JSON_LINES || other.dialect == Dialect.JSON_LINES
                            ? "only one is JSON, whose rounded floats cannot be compared with a binary log's"
                            : "one is from Godot 3 and one from Godot 4");
        }
        if (isCopyOf(other)) {
            return new SameMatch(COPY, 0);
        }
        if (peer == null || other.peer == null) {
            return new Unproven("a header is lost, and with it the peer's id");
        }
        if (peer.equals(other.peer)) {
            return new OtherMatch("both were written by a peer of the same id");
        }
        return knows(other) && other.knows(this)
                ? byContent(other)
                : new Unproven("their frames do not name each other's peer ids");
    }

    /** Whole or cut. */
    private boolean isCopyOf(GodotEvidence other) {
        int shared = Math.min(opening.length, other.opening.length);
        return Objects.equals(peer, other.peer)
                && (shared > 0 || opening.length == other.opening.length)
                && Arrays.equals(opening, 0, shared, other.opening, 0, shared)
                && matchInfo.equals(other.matchInfo);
    }

    /** A log that names nobody, like one cut before its first frame, rules nobody out. */
    private boolean knows(GodotEvidence other) {
        return exchanges.containsKey(other.peer) || exchanges.isEmpty();
    }

    private Link byContent(GodotEvidence other) {
        Exchange.Echo echo = exchangeWith(other)
                .checkAgainst(other.exchangeWith(this))
                .plus(other.exchangeWith(this).checkAgainst(exchangeWith(other)));
        if (echo.isContradicted()) {
            return new OtherMatch("one heard acknowledgements that the other never sent");
        }
        if (echo.isConvincing()) {
            return new SameMatch(MIRRORED, echo.doubt());
        }
        if (!matchInfo.equals(other.matchInfo)) {
            return new Unproven("their match_info differs");
        }
        boolean randomIds = hasRandomId() || other.hasRandomId();
        if (!randomIds && (outlasts(other) || other.outlasts(this))) {
            return new Unproven("one received input that the other never sent");
        }
        double apartMs = Math.abs(startMs() - other.startMs());
        if (apartMs <= SAME_START_MS || Double.isNaN(apartMs)) {
            return new SameMatch(SIMULTANEOUS, echo.doubt());
        }
        boolean endTogether = Math.abs(receivedBeyond(other)) <= TICKS_IN_FLIGHT
                && Math.abs(other.receivedBeyond(this)) <= TICKS_IN_FLIGHT;
        return endTogether && (echo.isSuggestive() || randomIds || spectator || other.spectator)
                ? new SameMatch(END_TOGETHER, echo.doubt())
                : new Unproven("they start at different times, and nothing in them shows that they belong together");
    }

    /** Such an id is drawn for one connection, so few matches share it. */
    private boolean hasRandomId() {
        return String.valueOf(peer).length() > 4;
    }

    private boolean outlasts(GodotEvidence other) {
        return other.hasItsEnd && receivedBeyond(other) > TICKS_AFTER_CLOSING;
    }

    /** How many ticks of input this peer received beyond the last that the other logged; negative for fewer. */
    private long receivedBeyond(GodotEvidence other) {
        return exchangeWith(other).newestReceived() - other.newestInputTick;
    }

    private Exchange exchangeWith(GodotEvidence other) {
        return Objects.requireNonNullElseGet(exchanges.get(other.peer), Exchange::new);
    }

    /** The start in UTC, to the second. */
    @Override
    public String title() {
        return opening.length == 0
                ? "undated"
                : Instant.ofEpochSecond((long) startMs() / 1_000).toString();
    }

    @Override
    public Set<String> contacts() {
        return exchanges.keySet();
    }

    @Override
    public double startMs() {
        return opening.length == 0 ? Double.NaN : opening[0];
    }
}
