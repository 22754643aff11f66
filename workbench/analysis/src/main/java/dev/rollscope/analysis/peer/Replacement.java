package dev.rollscope.analysis.peer;

import dev.rollscope.model.FrameRange;
import java.util.List;

/** Passes that were settled, and that the peer then undid and ran again with another result, as in a resync. */
public record Replacement(FrameRange frames, List<Integer> passes) {}
