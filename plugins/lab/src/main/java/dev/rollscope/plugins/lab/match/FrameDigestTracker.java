package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.arena.ArenaGame;
import dev.rollscope.plugins.lab.netcode.game.IndexedRandomStream;
import dev.rollscope.plugins.lab.netcode.game.PeerEnvironment;

/** The lab's own account of one peer, kept in memory and apart from the log: a digest of each frame as first settled. */
final class FrameDigestTracker implements PeerEnvironment.PassListener {
    static final long UNSETTLED = 0;

    private final ArenaGame arena;
    private final long[] latest;
    private final long[] settled;
    private final long[] nanos;

    FrameDigestTracker(ArenaGame arena, int frames) {
        this.arena = arena;
        latest = new long[frames];
        settled = new long[frames];
        nanos = new long[frames];
    }

    /** The game's own hash counts too, since a false alarm ends a match just as a true one does. */
    @Override
    public void ran(int frame, long cost) {
        latest[frame] = (arena.digest() + IndexedRandomStream.mix(arena.hash())) | 1;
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
