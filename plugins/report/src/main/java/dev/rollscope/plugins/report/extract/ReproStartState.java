package dev.rollscope.plugins.report.extract;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Hash;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The state to replay from.
 *
 * @param peer whose copy it is, local fields included
 * @param caveat a warning for the user; empty if the peers' states were compared and agree
 */
record ReproStartState(long frame, Peer peer, @Nullable Hash hash, Value state, Optional<String> caveat) {

    /** The newest state before the frame on which the peers agree. With a single log, its newest settled state. */
    static Optional<ReproStartState> before(MatchAnalysis analysis, long frame) {
        Comparison comparison = analysis.comparison();
        boolean lone = analysis.match().peers().size() == 1;
        long limit = lone ? Math.min(frame, comparison.firstDiffering().orElse(frame)) : frame;
        for (int slot = comparison.frames().slotFrom(limit) - 1; slot >= 0; slot--) {
            Optional<ReproStartState> start =
                    lone || comparison.overall(slot) == FrameAgreement.AGREES ? at(analysis, slot) : Optional.empty();
            if (start.isPresent()) {
                return start;
            }
        }
        return Optional.empty();
    }

    private static Optional<ReproStartState> at(MatchAnalysis analysis, int slot) {
        Comparison comparison = analysis.comparison();
        long frame = comparison.frames().at(slot);
        List<ComparisonSide> sides = ComparisonSide.settled(analysis.match(), frame);
        FrameComparator comparator = comparison.contrast(sides);
        for (int at = 0; at < sides.size(); at++) {
            ComparisonSide side = sides.get(at);
            Value state = comparator.state(at);
            if (state == null) {
                continue;
            }
            if (analysis.match().peers().size() == 1) {
                return Optional.of(new ReproStartState(
                        frame,
                        side.peer(),
                        side.hash(),
                        state,
                        Optional.of("There is only one log, so no other peer confirms the state.")));
            }
            if (isConfirmed(comparator, at)) {
                Optional<String> caveat = Optional.of("Only " + side.label() + " logged the state of frame " + frame
                                + "; the peers' hashes agree there.")
                        .filter(_ -> comparison.states(slot) != FrameAgreement.AGREES);
                return Optional.of(new ReproStartState(frame, side.peer(), side.hash(), state, caveat));
            }
        }
        return Optional.empty();
    }

    /** Two other peers agreeing by their hashes says nothing of this one's state. */
    private static boolean isConfirmed(FrameComparator comparator, int side) {
        return IntStream.range(0, comparator.sides().size())
                .anyMatch(other -> other != side && comparator.between(side, other) == FrameAgreement.AGREES);
    }
}
