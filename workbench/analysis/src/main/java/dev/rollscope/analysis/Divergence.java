package dev.rollscope.analysis;

import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.diff.AttributeDifference;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The first frame that differs, in full.
 *
 * @param lastAgreed the last frame before it whose agreement rules this difference out; the fault lies after that
 * @param probe the first probe of the frame that differs
 * @param sides who was compared: peers, or two passes of one
 * @param odd the sides that disagree with the server or, without one, with a strict majority
 * @param contradiction set when the frame differs between two passes of one peer rather than between peers
 * @param laterStates set when the frame has no states, and a later one has
 */
public record Divergence(
        long frame,
        OptionalLong lastAgreed,
        @Nullable String probe,
        List<String> sides,
        List<String> odd,
        List<AttributeDifference> differences,
        @Nullable ResimulationPair contradiction,
        @Nullable LaterStates laterStates) {

    /** How the sides differ on the nearest later frame that has their states. */
    public record LaterStates(long frame, List<AttributeDifference> differences) {}
}
