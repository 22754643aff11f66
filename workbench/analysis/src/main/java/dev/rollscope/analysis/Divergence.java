package dev.rollscope.analysis;

import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The first frame that differs, and how.
 *
 * @param lastAgreed the last earlier frame that could have shown this difference and did not; the fault lies after it
 * @param probe the frame's first probe (a hash taken between two systems) that differs
 * @param sides who was compared: peers, or two passes of one peer
 * @param odd the sides that disagree with the server or, without one, with a strict majority
 * @param contradiction set when two passes of one peer differ, rather than two peers
 * @param laterStates set when the frame has no states, and a later one has
 */
@PluginApi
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
