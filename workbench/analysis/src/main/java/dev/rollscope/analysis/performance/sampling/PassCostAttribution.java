package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.RecordedPasses;
import java.util.BitSet;

/** Charges each pass to a new frame: a first pass to its own, and a resimulation to the next new frame. */
final class PassCostAttribution {
    private final RecordedPasses passes;
    private final BitSet firsts = new BitSet();
    private final long lastNewFrame;

    PassCostAttribution(Peer peer) {
        passes = peer.passes();
        for (int slot = 0; slot < peer.index().frames().size(); slot++) {
            firsts.set(peer.index().firstRow(slot));
        }
        lastNewFrame = firsts.isEmpty() ? 0 : passes.frame(firsts.length() - 1);
    }

    boolean isFirst(int pass) {
        return firsts.get(pass);
    }

    /** Also applies to records logged just before the pass. Anything after the last new frame is charged to that. */
    long frameOf(int pass) {
        int next = firsts.nextSetBit(pass);
        return next < 0 ? lastNewFrame : passes.frame(next);
    }
}
