package dev.rollscope.analysis;

import dev.rollscope.analysis.calls.CallDifference;
import dev.rollscope.analysis.calls.CallTraceDiff;
import dev.rollscope.analysis.compare.Comparison;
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
 * @param probe the site of {@code call}
 * @param sides who was compared: peers, or two passes of one peer
 * @param odd the sides that disagree with the server or, without one, with a strict majority
 * @param contradiction set when two passes of one peer differ, rather than two peers
 * @param laterStates set when the frame has no states, and a later one has
 * @param call where the traces first differ: on this frame, or on an earlier one from which this follows
 * @param earlierCall an earlier difference in the traces that is not known to have led to this one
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
        @Nullable LaterStates laterStates,
        @Nullable CallDifference call,
        @Nullable CallDifference earlierCall) {

    /** Without traces. */
    public Divergence(
            long frame,
            OptionalLong lastAgreed,
            @Nullable String probe,
            List<String> sides,
            List<String> odd,
            List<AttributeDifference> differences,
            @Nullable ResimulationPair contradiction,
            @Nullable LaterStates laterStates) {
        this(frame, lastAgreed, probe, sides, odd, differences, contradiction, laterStates, null, null);
    }

    public Divergence withOdd(List<String> blamed) {
        return new Divergence(
                frame, lastAgreed, probe, sides, blamed, differences, contradiction, laterStates, call, earlierCall);
    }

    /** Reads the sides' traces of the frame of a difference. */
    public CallTraceDiff traces(Comparison comparison, CallDifference difference) {
        return contradiction != null
                ? new CallTraceDiff(comparison, frame, contradiction.sides())
                : CallTraceDiff.settled(comparison, difference.frame(), sides);
    }

    /** How the sides differ on the nearest later frame that has their states. */
    public record LaterStates(long frame, List<AttributeDifference> differences) {}
}
