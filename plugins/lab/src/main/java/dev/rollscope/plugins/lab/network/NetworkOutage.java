package dev.rollscope.plugins.lab.network;

import java.io.Serializable;

/** A period in which nothing gets through to or from a player, on either channel. */
public record NetworkOutage(int player, int fromFrame, int millis) implements Serializable {
    private static final int LONGEST_MILLIS = 600_000;

    public NetworkOutage {
        if (millis < 1 || millis > LONGEST_MILLIS) {
            throw new IllegalArgumentException(
                    "An outage must last from 1 to " + LONGEST_MILLIS + " ms, not " + millis + ".");
        }
    }

    /** The time is that since frame 0. */
    public boolean covers(long matchMicros, long tickMicros) {
        long from = fromFrame * tickMicros;
        return matchMicros >= from && matchMicros < from + 1000L * millis;
    }
}
