package dev.rollscope.lab.match;

import dev.rollscope.lab.arena.Arena;
import dev.rollscope.lab.netcode.Host;
import dev.rollscope.lab.netcode.RandomStream;

/** The lab's own account of one peer, kept in memory and apart from the log: a digest of each frame as first settled. */
final class Witness implements Host.Watcher {
    static final long UNSETTLED = 0;

    private final Arena arena;
    private final long[] latest;
    private final long[] settled;
    private final long[] nanos;

    Witness(Arena arena, int frames) {
        this.arena = arena;
        latest = new long[frames];
        settled = new long[frames];
        nanos = new long[frames];
    }

    /** The game's own hash counts too, since a false alarm ends a match just as a true one does. */
    @Override
    public void ran(int frame, long cost) {
        latest[frame] = (arena.audit() + RandomStream.mix(arena.hash())) | 1;
        nanos[frame] = cost;
    }

    @Override
    public void settled(int frame) {
        if (settled[frame] == UNSETTLED) {
            settled[frame] = latest[frame];
        }
    }

    /** Not so for a frame that came in the server's snapshot. */
    boolean hasRun(int frame) {
        return latest[frame] != UNSETTLED;
    }

    long[] digests() {
        return settled;
    }

    long[] nanos() {
        return nanos;
    }
}
