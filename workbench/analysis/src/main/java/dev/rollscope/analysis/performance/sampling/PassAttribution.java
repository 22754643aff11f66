package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.RecordedPasses;
import java.util.BitSet;

/** Which new frame each pass was run for: its own if it is the frame's first, and otherwise the next new one. */
final class PassAttribution {
    private final RecordedPasses passes;
    private final BitSet firsts = new BitSet();
    private final long lastNewFrame;

    PassAttribution(Peer peer) {
        passes = peer.passes();
        for (int slot = 0; slot < peer.index().frames().size(); slot++) {
            firsts.set(peer.index().firstRow(slot));
        }
        lastNewFrame = firsts.isEmpty() ? 0 : passes.frame(firsts.length() - 1);
    }

    boolean isFirst(int pass) {
        return firsts.get(pass);
    }

    /** Also for whatever was logged just before this pass. What follows the last new frame belongs to that. */
    long frameOf(int pass) {
        int next = firsts.nextSetBit(pass);
        return next < 0 ? lastNewFrame : passes.frame(next);
    }
}
