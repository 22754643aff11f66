package dev.rollscope.plugins.report.extract;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Side;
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
 * @param basis how it is known to be right, as a sentence; empty where the peers' states were compared and agree
 */
record Start(long frame, Peer peer, @Nullable Hash hash, Value state, Optional<String> basis) {

    /** The newest before the frame. The state that a lone log settled is taken for want of a second opinion. */
    static Optional<Start> before(Analysis analysis, long frame) {
        Comparison comparison = analysis.comparison();
        boolean lone = analysis.match().peers().size() == 1;
        long limit = lone ? Math.min(frame, comparison.firstDiffering().orElse(frame)) : frame;
        for (int slot = comparison.frames().slotFrom(limit) - 1; slot >= 0; slot--) {
            Optional<Start> start =
                    lone || comparison.overall(slot) == Agreement.AGREES ? at(analysis, slot) : Optional.empty();
            if (start.isPresent()) {
                return start;
            }
        }
        return Optional.empty();
    }

    private static Optional<Start> at(Analysis analysis, int slot) {
        Comparison comparison = analysis.comparison();
        long frame = comparison.frames().at(slot);
        List<Side> sides = Side.settled(analysis.match(), frame);
        Contrast contrast = comparison.contrast(sides);
        for (int at = 0; at < sides.size(); at++) {
            Side side = sides.get(at);
            Value state = contrast.state(at);
            if (state == null) {
                continue;
            }
            if (analysis.match().peers().size() == 1) {
                return Optional.of(new Start(
                        frame,
                        side.peer(),
                        side.hash(),
                        state,
                        Optional.of("There is only one log, so no other peer confirms the state.")));
            }
            if (isConfirmed(contrast, at)) {
                Optional<String> basis = Optional.of("Only " + side.label() + " logged the state of frame " + frame
                                + "; the peers' hashes agree there.")
                        .filter(_ -> comparison.states(slot) != Agreement.AGREES);
                return Optional.of(new Start(frame, side.peer(), side.hash(), state, basis));
            }
        }
        return Optional.empty();
    }

    /** Two other peers agreeing by their hashes says nothing of this one's state. */
    private static boolean isConfirmed(Contrast contrast, int side) {
        return IntStream.range(0, contrast.sides().size())
                .anyMatch(other -> other != side && contrast.between(side, other) == Agreement.AGREES);
    }
}
