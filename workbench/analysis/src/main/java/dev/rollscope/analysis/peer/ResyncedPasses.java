package dev.rollscope.analysis.peer;

import dev.rollscope.model.FrameRange;
import java.util.List;

/**
 * Passes that the peer undid and resimulated with another result, as in a resync.
 *
 * @param nextPass the first pass after them
 * @param settled false where the log says nothing of predictions, and only the depth suggests a resync
 */
public record ResyncedPasses(FrameRange frames, List<Integer> passes, int nextPass, boolean settled) {
    /** A peer that replaces settled passes more often than this may just be confirming frames too early. */
    public static final int MAX_PER_PEER = 4;
}
