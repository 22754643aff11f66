package dev.rollscope.adapters.godot;

import java.util.Objects;

/**
 * Whether two logs are of one match.
 *
 * @param echo the share of lags that the two sides tell alike, from 0 to 1
 * @param why for logs that are not joined, the reason
 */
record Kinship(Kind kind, double echo, String why) {
    /** The addon starts all peers within a round trip; the rest allows for clocks that are set by the network. */
    private static final double SAME_START_MS = 2_000;

    private static final int FEWEST_LAGS = 12;
    private static final double ECHO_OF_ONE_MATCH = 0.75;
    private static final double ECHO_OF_TWO_MATCHES = 0.6;

    /** From the strongest bond to the strongest objection. */
    enum Kind {
        SAME_LOG,
        MIRRORED,
        SIMULTANEOUS,
        /** Nothing joins them, but a third log may. */
        UNPROVEN,
        EXCLUDED
    }

    static Kinship of(PeerLog a, PeerLog b) {
        if (a.isCopyOf(b)) {
            return new Kinship(Kind.SAME_LOG, 1, "");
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

    /** A log that was cut before its first frame names nobody, and so rules nobody out. */
    private static boolean knows(PeerLog log, PeerLog other) {
        return log.mentioned().contains(other.peer()) || Double.isNaN(log.startMs());
    }

    private static Kinship byContent(PeerLog a, PeerLog b) {
        LagExchange.Echo lags = a.echoWith(b);
        double echo = (double) lags.found() / Math.max(1, lags.checked());
        if (lags.checked() >= FEWEST_LAGS && echo >= ECHO_OF_ONE_MATCH) {
            return new Kinship(Kind.MIRRORED, echo, "");
        }
        if (lags.checked() >= FEWEST_LAGS && echo < ECHO_OF_TWO_MATCHES) {
            return excluded("the lags that each heard from the other are not those that the other logged");
        }
        if (!a.matchInfo().equals(b.matchInfo())) {
            return unproven("their match_info differs");
        }
        if (Math.abs(a.startMs() - b.startMs()) > SAME_START_MS) {
            return unproven("they start at different times, and their lags do not show that they belong together");
        }
        return new Kinship(Kind.SIMULTANEOUS, echo, "");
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
