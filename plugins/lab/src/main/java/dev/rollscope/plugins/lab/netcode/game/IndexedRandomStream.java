package dev.rollscope.plugins.lab.netcode.game;

/** Random numbers as a function of their index, so that rolling back the index rolls back the stream. */
public record IndexedRandomStream(long seed) {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** Each use gets its own stream, so that drawing from one does not shift another. */
    public static IndexedRandomStream derive(long matchSeed, String use) {
        return new IndexedRandomStream(mix(mix(matchSeed) + use.hashCode()));
    }

    /** From 0 to {@code bound - 1}. */
    public int at(long index, int bound) {
        return Math.floorMod(mix(seed + index * GOLDEN_RATIO), bound);
    }

    /** The SplitMix64 finaliser. */
    public static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }
}
