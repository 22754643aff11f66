package dev.rollscope.adapters.godot.recording;

import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.model.SameMatchEvidence;
import dev.rollscope.model.value.StructValue;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether two logs are of one match, since the format has no match id.
 *
 * @param firstStepTimes when the first physics steps began, which only a copy of the log has in common with it
 * @param acks by remote peer
 * @param complete whether the log is closed and has no gaps
 */
record GodotMatchEvidence(
        GodotLogDialect dialect,
        @Nullable String peer,
        StructValue matchInfo,
        DoubleList firstStepTimes,
        Map<String, GodotAckHistory> acks,
        boolean spectator,
        boolean complete,
        long newestInputTick)
        implements SameMatchEvidence {
    /** The addon starts all peers within a round trip. The rest of this margin allows for their clocks to differ. */
    private static final double SAME_START_MS = 2_000;

    private static final int TICKS_IN_FLIGHT = 30;

    /** A game may close its log a moment before it stops sending. */
    private static final int TICKS_AFTER_CLOSING = 8;

    // The ranks of links, the strongest first.
    private static final int COPY = 0;
    private static final int ACKS_MATCH = 1;
    private static final int SIMULTANEOUS = 2;
    private static final int END_TOGETHER = 3;

    @Override
    public Link linkTo(SameMatchEvidence evidence) {
        GodotMatchEvidence other = (GodotMatchEvidence) evidence;
        if (dialect != other.dialect) {
            return new OtherMatch(
                    dialect == GodotLogDialect.JSON_LINES || other.dialect == GodotLogDialect.JSON_LINES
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

    /** The copy may be cut short. */
    private boolean isCopyOf(GodotMatchEvidence other) {
        int shared = Math.min(firstStepTimes.size(), other.firstStepTimes.size());
        return Objects.equals(peer, other.peer)
                && (shared > 0 || firstStepTimes.size() == other.firstStepTimes.size())
                && firstStepTimes.subList(0, shared).equals(other.firstStepTimes.subList(0, shared))
                && matchInfo.equals(other.matchInfo);
    }

    /** A log that names no peer, such as one that is cut before its first frame, may belong with any. */
    private boolean knows(GodotMatchEvidence other) {
        return acks.containsKey(other.peer) || acks.isEmpty();
    }

    private Link byContent(GodotMatchEvidence other) {
        GodotAckHistory.CrossCheck check = acksWith(other)
                .checkAgainst(other.acksWith(this))
                .plus(other.acksWith(this).checkAgainst(acksWith(other)));
        if (check.isContradicted()) {
            return new OtherMatch("one received acknowledgements that the other never sent");
        }
        if (check.isConvincing()) {
            return new SameMatch(ACKS_MATCH, check.errorRate());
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
            return new SameMatch(SIMULTANEOUS, check.errorRate());
        }
        boolean endTogether = Math.abs(receivedBeyond(other)) <= TICKS_IN_FLIGHT
                && Math.abs(other.receivedBeyond(this)) <= TICKS_IN_FLIGHT;
        return endTogether && (check.isSuggestive() || randomIds || spectator || other.spectator)
                ? new SameMatch(END_TOGETHER, check.errorRate())
                : new Unproven("they start at different times, and nothing in them shows that they belong together");
    }

    /** A long id is drawn at random for each connection, so two matches rarely share one. */
    private boolean hasRandomId() {
        return String.valueOf(peer).length() > 4;
    }

    private boolean outlasts(GodotMatchEvidence other) {
        return other.complete && receivedBeyond(other) > TICKS_AFTER_CLOSING;
    }

    /** How many ticks of input this peer received beyond the last that the other logged; negative for fewer. */
    private long receivedBeyond(GodotMatchEvidence other) {
        return acksWith(other).newestReceived() - other.newestInputTick;
    }

    private GodotAckHistory acksWith(GodotMatchEvidence other) {
        return Objects.requireNonNullElseGet(acks.get(other.peer), GodotAckHistory::new);
    }

    /** The start in UTC, to the second. */
    @Override
    public String title() {
        return firstStepTimes.isEmpty()
                ? "undated"
                : Instant.ofEpochSecond((long) startMs() / 1_000).toString();
    }

    @Override
    public Set<String> contacts() {
        return acks.keySet();
    }

    @Override
    public double startMs() {
        return firstStepTimes.isEmpty() ? Double.NaN : firstStepTimes.getDouble(0);
    }
}
