package dev.rollscope.plugins.lab.netcode.server;

import java.util.Arrays;

/** Allows one login a second for each player, and 20 in all. Logins are costly, and bunch up after an outage. */
final class LoginRateLimiter {
    private static final long PLAYER_MICROS = 1_000_000;
    private static final long ANY_MICROS = 50_000;
    private static final int BURST = 4;

    private final long[] playerFreeAt;
    /** A leaky bucket: each login pushes this time back by {@link #ANY_MICROS}. */
    private long busyUntil = Long.MIN_VALUE / 2;

    LoginRateLimiter(int players) {
        playerFreeAt = new long[players];
        Arrays.fill(playerFreeAt, Long.MIN_VALUE / 2);
    }

    /** Returns 0 if the player may log in, or else the microseconds to wait. */
    long admit(int player, long now) {
        long wait = Math.max(playerFreeAt[player], busyUntil - (BURST - 1) * ANY_MICROS) - now;
        if (wait > 0) {
            return wait;
        }
        playerFreeAt[player] = now + PLAYER_MICROS;
        busyUntil = Math.max(busyUntil, now) + ANY_MICROS;
        return 0;
    }
}
