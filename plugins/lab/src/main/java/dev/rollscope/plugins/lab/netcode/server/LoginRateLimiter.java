package dev.rollscope.plugins.lab.netcode.server;

import java.util.Arrays;

/** Limits logins, which are costly and come all at once when a network returns: one a second for each player, and 20 in all. */
final class LoginRateLimiter {
    private static final long PLAYER_MICROS = 1_000_000;
    private static final long ANY_MICROS = 50_000;
    private static final int BURST = 4;

    private final long[] playerFreeAt;
    /** When the logins so far would be over, if each took its share of the rate. */
    private long busyUntil = Long.MIN_VALUE / 2;

    LoginRateLimiter(int players) {
        playerFreeAt = new long[players];
        Arrays.fill(playerFreeAt, Long.MIN_VALUE / 2);
    }

    /** Returns 0 if the player is let in, or else in how many microseconds to come back. */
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
