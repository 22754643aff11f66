package dev.rollscope.analysis.verdict;

import dev.rollscope.analysis.Divergence;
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
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Works out who and what differs on the first differing frame, and when they last agreed. */
record DivergenceBuilder(Comparison comparison, long frame) {

    Divergence build(@Nullable ResimulationPair contradiction) {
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
        List<ComparisonSide> sides = contradiction != null ? contradiction.sides() : comparable();
        FrameComparator comparator = comparison.contrast(sides);
        List<AttributeDifference> differences = new ArrayList<>();
        comparator.mismatches().forEach(mismatch -> differences.add(comparator.describe(mismatch)));
        if (contradiction == null) {
            differences.addAll(inputs.differences());
        }
        return new Divergence(
                frame,
                contradiction == null ? lastAgreed(comparator) : comparison.agreementBefore(frame),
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
                contradiction == null ? laterStates(sides) : null);
    }

    /** Takes the latest over all pairs that differ: one often-compared pair dates the fault for the rest. */
    private OptionalLong lastAgreed(FrameComparator comparator) {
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

    private Divergence.@Nullable LaterStates laterStates(List<ComparisonSide> sides) {
        FrameSet frames = comparison.frames();
        if (comparison.states(frames.slotOf(frame)).isAnswer()) {
            return null;
        }
        List<Peer> peers = sides.stream().map(ComparisonSide::peer).toList();
        for (int slot = frames.slotOf(frame) + 1; slot < frames.size(); slot++) {
            if (comparison.states(slot) == FrameAgreement.DIFFERS
                    || comparison.states(slot) == FrameAgreement.UNCHECKED) {
                FrameComparator later = comparison.contrast(comparison.settledSides(frames.at(slot)).stream()
                        .filter(side -> peers.contains(side.peer()))
                        .toList());
                List<AttributeDifference> differences =
                        later.mismatches().stream().map(later::describe).toList();
                return differences.isEmpty() ? null : new Divergence.LaterStates(frames.at(slot), differences);
            }
        }
        return null;
    }

    /** A peer that logged nothing on this frame has no vote. */
    private List<ComparisonSide> comparable() {
        FrameComparator all = comparison.contrast(comparison.settledSides(frame));
        all.compare();
        return IntStream.range(0, all.sides().size())
                .filter(side -> IntStream.range(0, all.sides().size())
                        .anyMatch(other ->
                                other != side && all.between(side, other).isAnswer()))
                .mapToObj(all.sides()::get)
                .toList();
    }
}
