package dev.rollscope.analysis;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.ConclusiveAgreement;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.compare.InputComparator;
import dev.rollscope.analysis.compare.ProbeComparison;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.verdict.OddPeerFinder;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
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

    public static Divergence at(Comparison comparison, long frame, @Nullable ResimulationPair contradiction) {
        Match match = comparison.match();

        InputComparator inputs = new InputComparator(match, frame);
        if (match.judgedByInputs()) {
            List<Peer> peers = match.peers().stream()
                    .filter(peer -> inputs.wasCompared(peer.name()))
                    .toList();
            List<String> names = peers.stream().map(Peer::name).toList();
            List<String> odd = new OddPeerFinder(peers, (a, b) -> inputs.between(names.get(a), names.get(b))).names();
            return new Divergence(
                    frame, comparison.agreementBefore(frame), null, names, odd, inputs.differences(), null, null);
        }
        List<ComparisonSide> sides = contradiction != null ? contradiction.sides() : comparable(comparison, frame);
        FrameComparator comparator = comparison.contrast(sides);
        List<AttributeDifference> differences = new ArrayList<>();
        comparator.mismatches().forEach(mismatch -> differences.add(comparator.describe(mismatch)));
        if (contradiction == null) {
            differences.addAll(inputs.differences());
        }
        return new Divergence(
                frame,
                contradiction == null ? lastAgreed(comparison, frame, comparator) : comparison.agreementBefore(frame),
                ProbeComparison.of(sides)
                        .firstDiffering()
                        .map(ProbeComparison.Row::name)
                        .orElse(null),
                sides.stream().map(ComparisonSide::label).toList(),
                contradiction != null
                        ? List.of()
                        : new OddPeerFinder(
                                        sides.stream().map(ComparisonSide::peer).toList(), comparator::between)
                                .names(),
                differences,
                contradiction,
                contradiction == null ? laterStates(comparison, frame, sides) : null);
    }

    /** One pair that was compared often bounds the fault for all who side with them. */
    private static OptionalLong lastAgreed(Comparison comparison, long frame, FrameComparator comparator) {
        ConclusiveAgreement conclusive = ConclusiveAgreement.of(comparison);
        List<ComparisonSide> sides = comparator.sides();
        OptionalLong latest = OptionalLong.empty();
        for (int b = 1; b < sides.size(); b++) {
            for (int a = 0; a < b && latest.orElse(Long.MIN_VALUE) < frame - 1; a++) {
                if (comparator.between(a, b) == FrameAgreement.DIFFERS) {
                    latest = LongStream.concat(
                                    latest.stream(), conclusive.lastAgreed(frame, sides.get(a), sides.get(b)).stream())
                            .max();
                }
            }
        }
        return latest;
    }

    private static @Nullable LaterStates laterStates(Comparison comparison, long frame, List<ComparisonSide> sides) {
        FrameSet frames = comparison.frames();
        if (comparison.states(frames.slotOf(frame)).isAnswer()) {
            return null;
        }
        List<Peer> peers = sides.stream().map(ComparisonSide::peer).toList();
        for (int slot = frames.slotOf(frame) + 1; slot < frames.size(); slot++) {
            if (comparison.states(slot) == FrameAgreement.DIFFERS
                    || comparison.states(slot) == FrameAgreement.UNCHECKED) {
                FrameComparator later =
                        comparison.contrast(ComparisonSide.settled(comparison.match(), frames.at(slot)).stream()
                                .filter(side -> peers.contains(side.peer()))
                                .toList());
                List<AttributeDifference> differences =
                        later.mismatches().stream().map(later::describe).toList();
                return differences.isEmpty() ? null : new LaterStates(frames.at(slot), differences);
            }
        }
        return null;
    }

    /** A peer that logged nothing on this frame has no vote. */
    private static List<ComparisonSide> comparable(Comparison comparison, long frame) {
        FrameComparator all = comparison.contrast(ComparisonSide.settled(comparison.match(), frame));
        all.compare();
        return IntStream.range(0, all.sides().size())
                .filter(side -> IntStream.range(0, all.sides().size())
                        .anyMatch(other ->
                                other != side && all.between(side, other).isAnswer()))
                .mapToObj(all.sides()::get)
                .toList();
    }
}
