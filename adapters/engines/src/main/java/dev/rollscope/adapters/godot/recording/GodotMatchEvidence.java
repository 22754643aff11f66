package dev.rollscope.adapters.godot.recording;

import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.SameMatchEvidence;
import dev.rollscope.model.value.StructValue;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whom a peer talked to, what it heard, and when it started and ended. The format has no match id. */
final class GodotMatchEvidence implements SameMatchEvidence {
    /** The addon starts all peers within a round trip; the rest allows for clocks that are set by the network. */
    private static final double SAME_START_MS = 2_000;

    private static final int TICKS_IN_FLIGHT = 30;

    /** A game may close its log a moment before it stops sending. */
    private static final int TICKS_AFTER_CLOSING = 8;

    // The ranks of links, the strongest first.
    private static final int COPY = 0;
    private static final int ACKS_MATCH = 1;
    private static final int SIMULTANEOUS = 2;
    private static final int END_TOGETHER = 3;

    private final GodotLogDialect dialect;
    private final @Nullable String peer;
    private final StructValue matchInfo;
    private final double[] firstStepTimes;
    private final Map<String, GodotAckHistory> acks;
    private final boolean spectator;
    private final boolean complete;
    private final long newestInputTick;

    GodotMatchEvidence(
            GodotLogDialect dialect,
            RecordingHeader header,
            GodotStepTimes stepTimes,
            Map<String, GodotAckHistory> exchanges,
            boolean spectator,
            boolean hasItsEnd,
            long newestInputTick) {
        this.dialect = dialect;
        this.acks = exchanges;
        this.spectator = spectator;
        this.complete = hasItsEnd;
        this.newestInputTick = newestInputTick;
        peer = header.peer();
        matchInfo = header.meta();
        firstStepTimes = stepTimes.first();
    }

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

    /** Whole or cut. */
    private boolean isCopyOf(GodotMatchEvidence other) {
        int shared = Math.min(firstStepTimes.length, other.firstStepTimes.length);
        return Objects.equals(peer, other.peer)
                && (shared > 0 || firstStepTimes.length == other.firstStepTimes.length)
                && Arrays.equals(firstStepTimes, 0, shared, other.firstStepTimes, 0, shared)
                && matchInfo.equals(other.matchInfo);
    }

    /** A log that names nobody, like one cut before its first frame, rules nobody out. */
    private boolean knows(GodotMatchEvidence other) {
        return acks.containsKey(other.peer) || acks.isEmpty();
    }

    private Link byContent(GodotMatchEvidence other) {
        GodotAckHistory.CrossCheck check = acksWith(other)
                .checkAgainst(other.acksWith(this))
                .plus(other.acksWith(this).checkAgainst(acksWith(other)));
        if (check.isContradicted()) {
            return new OtherMatch("one heard acknowledgements that the other never sent");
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

    /** Such an id is drawn for one connection, so few matches share it. */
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
        return firstStepTimes.length == 0
                ? "undated"
                : Instant.ofEpochSecond((long) startMs() / 1_000).toString();
    }

    @Override
    public Set<String> contacts() {
        return acks.keySet();
    }

    @Override
    public double startMs() {
        return firstStepTimes.length == 0 ? Double.NaN : firstStepTimes[0];
    }
}
