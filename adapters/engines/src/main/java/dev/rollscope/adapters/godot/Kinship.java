package dev.rollscope.adapters.godot;

import java.util.Objects;

/**
 * Whether two logs are of one match.
 *
 * @param doubt ranks bonds of one kind: the less, the likelier
 * @param why for logs that are not joined, the reason
 */
record Kinship(Kind kind, double doubt, String why) {
    /** The addon starts all peers within a round trip; the rest allows for clocks that are set by the network. */
    private static final double SAME_START_MS = 2_000;

    private static final int TICKS_IN_FLIGHT = 30;

    /** A game may close its log a moment before it stops sending. */
    private static final int TICKS_AFTER_CLOSING = 8;

    /** From the strongest bond to the strongest objection. */
    enum Kind {
        SAME_LOG,
        MIRRORED,
        SIMULTANEOUS,
        END_TOGETHER,
        /** Nothing joins them, but a third log may. */
        UNPROVEN,
        EXCLUDED
    }

    static Kinship of(PeerLog a, PeerLog b) {
        if (a.isCopyOf(b)) {
            return new Kinship(Kind.SAME_LOG, 0, "");
        }
        if (a.dialect() != b.dialect()) {
            boolean json = a.dialect() == Dialect.JSON_LINES || b.dialect() == Dialect.JSON_LINES;
            return excluded(
                    json
                            ? "only one is JSON, whose rounded floats cannot be compared with a binary log's"
                            : "one is from Godot 3 and one from Godot 4");
        }
        if (a.peer() == null || b.peer() == null) {
            return unproven("a header is lost, and with it the peer's id");
        }
        if (Objects.equals(a.peer(), b.peer())) {
            return excluded("both were written by a peer " + a.peer());
        }
        if (!knows(a, b) || !knows(b, a)) {
            return unproven("their frames do not name each other's peer ids");
        }
        return byContent(a, b);
    }

    /** A log that names nobody, like one cut before its first frame, rules nobody out. */
    private static boolean knows(PeerLog log, PeerLog other) {
        return log.mentioned().contains(other.peer()) || log.mentioned().isEmpty();
    }

    private static Kinship byContent(PeerLog a, PeerLog b) {
        Exchange.Echo echo = a.echoOf(b).plus(b.echoOf(a));
        if (echo.isContradicted()) {
            return excluded("one heard acknowledgements that the other never sent");
        }
        if (echo.isConvincing()) {
            return new Kinship(Kind.MIRRORED, echo.doubt(), "");
        }
        if (!a.matchInfo().equals(b.matchInfo())) {
            return unproven("their match_info differs");
        }
        boolean randomIds = hasRandomId(a) || hasRandomId(b);
        if (!randomIds && (outlasts(a, b) || outlasts(b, a))) {
            return unproven("one received input that the other never sent");
        }
        boolean endTogether =
                Math.abs(a.receivedBeyond(b)) <= TICKS_IN_FLIGHT && Math.abs(b.receivedBeyond(a)) <= TICKS_IN_FLIGHT;
        boolean distinctive = echo.isSuggestive() || randomIds || a.isSpectator() || b.isSpectator();
        double apartMs = Math.abs(a.startMs() - b.startMs());
        if (apartMs <= SAME_START_MS || Double.isNaN(apartMs)) {
            return new Kinship(Kind.SIMULTANEOUS, echo.doubt(), "");
        }
        return endTogether && distinctive
                ? new Kinship(Kind.END_TOGETHER, echo.doubt(), "")
                : unproven("they start at different times, and nothing in them shows that they belong together");
    }

    /** Such an id is drawn for one connection, so few matches share it. */
    private static boolean hasRandomId(PeerLog log) {
        return String.valueOf(log.peer()).length() > 4;
    }

    private static boolean outlasts(PeerLog log, PeerLog other) {
        return other.hasItsEnd() && log.receivedBeyond(other) > TICKS_AFTER_CLOSING;
    }

    boolean joins() {
        return kind.compareTo(Kind.UNPROVEN) < 0;
    }

    private static Kinship unproven(String why) {
        return new Kinship(Kind.UNPROVEN, 0, why);
    }

    private static Kinship excluded(String why) {
        return new Kinship(Kind.EXCLUDED, 0, why);
    }
}
