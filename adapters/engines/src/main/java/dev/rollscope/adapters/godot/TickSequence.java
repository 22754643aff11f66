package dev.rollscope.adapters.godot;

/**
 * Checks ticks that rise by one. A tick number has no checksum, and a state under the wrong one would read as a desync.
 */
final class TickSequence {
    /** Damage to a higher byte can repeat through a block and so look like a run; it jumps at least this far. */
    private static final int LONGEST_JUMP = 256;

    private final int repeats;
    private boolean anchored;
    private long accepted = Long.MIN_VALUE;
    private long expected;
    private long previous;

    /** With {@code mayRepeat}, a tick can also be the same as the one before. */
    TickSequence(boolean mayRepeat) {
        repeats = mayRepeat ? 1 : 0;
    }

    /** Records were lost, so the next tick can be any later one. */
    void interrupt() {
        anchored = false;
    }

    /** Whether there is a tick before to check the next against. */
    boolean isAnchored() {
        return anchored;
    }

    /** Whether a tick is the next one, or the second of a run after a short jump. */
    boolean admits(long tick) {
        boolean inOrder = tick <= expected && tick >= expected - repeats;
        boolean resumes = tick == previous + 1 && Math.abs(tick - expected) < LONGEST_JUMP;
        boolean admitted = tick + repeats > accepted && (!anchored || inOrder || resumes);
        previous = tick;
        if (admitted) {
            accepted = tick;
            expected = tick;
            anchored = true;
        }
        expected++;
        return admitted;
    }
}
