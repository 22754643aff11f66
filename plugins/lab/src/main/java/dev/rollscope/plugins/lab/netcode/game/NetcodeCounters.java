package dev.rollscope.plugins.lab.netcode.game;

import java.io.Serializable;

/** One peer's running totals. The constants' names are JSON keys of {@code lab run}. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box every count.
public final class NetcodeCounters implements Serializable {
    public enum Count {
        PASSES,
        ROLLBACKS,
        RERUN_PASSES,
        DEEPEST_ROLLBACK,
        /** The sum, over {@link #UPDATES}, of how far the client was past its confirmed frame. */
        FRAMES_AHEAD,
        UPDATES,
        STALLED_UPDATES,
        HURRIED_UPDATES,
        /** Inputs that the server replaced with empty ones; on a client, its own. */
        LATE_INPUTS,
        /** Frames that came more than {@link #LATE_MICROS} after their deadline. */
        LATE_FRAMES,
        RESENDS,
        SAVES,
        SAVED_BYTES,
        SAVE_NANOS,
        RESTORE_NANOS,
        MOST_LIVE_SNAPSHOTS,
        REBINDS,
        RECREATIONS,
        CATCH_UP_FRAMES,
        CATCH_UP_NANOS,
        RECONNECTS,
        /** From logging in again to playing again. */
        RECONNECT_MICROS,
        /** Received in that time. */
        RECONNECT_BYTES,
        LOGINS_DEFERRED,
        BOT_TAKEOVERS,
        /** Inputs that this peer made for a player who had dropped. */
        BOT_INPUTS,
        DIGESTS_CHECKED,
        WIFI_BYTES_SENT,
        MOBILE_BYTES_SENT,
        BYTES_RECEIVED,
        LARGEST_PACKET,
        DUPLICATES,
        MALFORMED,
        /** Valid datagrams of another match, or meant for another peer. */
        STRAY
    }

    public static final long LATE_MICROS = 150_000;

    private final long[] values = new long[Count.values().length];

    public long get(Count count) {
        return values[count.ordinal()];
    }

    public void add(Count count, long amount) {
        values[count.ordinal()] += amount;
    }

    public void keepMax(Count count, long candidate) {
        values[count.ordinal()] = Math.max(get(count), candidate);
    }
}
