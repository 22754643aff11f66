package dev.rollscope.plugins.lab.arena.state;

/** The game's settings, which are the same on every peer.
 *
 * @param minions the most that each team has at a time
 * @param staggered whether far-off minions take turns to think, or all think on the same frame
 */
public record ArenaGameSettings(int players, int tickRate, int minions, boolean staggered) {
    /** A far-off minion picks its target once in this many frames. */
    public static final int THINK_EVERY = 8;

    public static int teamOf(int player) {
        return player % 2;
    }

    public int frames(int millis) {
        return Math.max(1, millis * tickRate / 1000);
    }

    public int perFrame(int metresPerSecond) {
        return metresPerSecond * FixedPointMath.METRE / tickRate;
    }
}
