package dev.rollscope.analysis;

import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ConclusiveFrames;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Difference;
import dev.rollscope.analysis.compare.InputContrast;
import dev.rollscope.analysis.compare.Probes;
import dev.rollscope.analysis.compare.Rerun;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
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
        List<Difference> differences,
        @Nullable Rerun contradiction,
        @Nullable LaterStates laterStates) {

    /** How the sides differ on the nearest later frame that has their states. */
    public record LaterStates(long frame, List<Difference> differences) {}

    static Divergence at(Comparison comparison, long frame, @Nullable Rerun contradiction) {
        Match match = comparison.match();

        InputContrast inputs = new InputContrast(match, frame);
        if (match.judgedByInputs()) {
            List<Peer> peers = match.peers().stream()
                    .filter(peer -> inputs.wasCompared(peer.name()))
                    .toList();
            List<String> names = peers.stream().map(Peer::name).toList();
            List<String> odd = new OddPeers(peers, (a, b) -> inputs.between(names.get(a), names.get(b))).names();
            return new Divergence(
                    frame, comparison.agreementBefore(frame), null, names, odd, inputs.differences(), null, null);
        }
        List<Side> sides = contradiction != null ? contradiction.sides() : comparable(comparison, frame);
        Contrast contrast = comparison.contrast(sides);
        List<Difference> differences = new ArrayList<>();
        contrast.mismatches().forEach(mismatch -> differences.add(contrast.describe(mismatch)));
        if (contradiction == null) {
            differences.addAll(inputs.differences());
        }
        return new Divergence(
                frame,
                contradiction == null ? lastAgreed(comparison, frame, contrast) : comparison.agreementBefore(frame),
                Probes.of(sides).firstDiffering().map(Probes.Row::name).orElse(null),
                sides.stream().map(Side::label).toList(),
                contradiction != null
                        ? List.of()
                        : new OddPeers(sides.stream().map(Side::peer).toList(), contrast::between).names(),
                differences,
                contradiction,
                contradiction == null ? laterStates(comparison, frame, sides) : null);
    }

    /** One pair that was compared often bounds the fault for all who side with them. */
    private static OptionalLong lastAgreed(Comparison comparison, long frame, Contrast contrast) {
        ConclusiveFrames conclusive = ConclusiveFrames.of(comparison);
        List<Side> sides = contrast.sides();
        OptionalLong latest = OptionalLong.empty();
        for (int b = 1; b < sides.size(); b++) {
            for (int a = 0; a < b && latest.orElse(Long.MIN_VALUE) < frame - 1; a++) {
                if (contrast.between(a, b) == Agreement.DIFFERS) {
                    latest = LongStream.concat(
                                    latest.stream(), conclusive.lastAgreed(frame, sides.get(a), sides.get(b)).stream())
                            .max();
                }
            }
        }
        return latest;
    }

    private static @Nullable LaterStates laterStates(Comparison comparison, long frame, List<Side> sides) {
        Frames frames = comparison.frames();
        if (comparison.states(frames.slotOf(frame)).isAnswer()) {
            return null;
        }
        List<Peer> peers = sides.stream().map(Side::peer).toList();
        for (int slot = frames.slotOf(frame) + 1; slot < frames.size(); slot++) {
            if (comparison.states(slot) == Agreement.DIFFERS || comparison.states(slot) == Agreement.UNCHECKED) {
                Contrast later = comparison.contrast(Side.settled(comparison.match(), frames.at(slot)).stream()
                        .filter(side -> peers.contains(side.peer()))
                        .toList());
                List<Difference> differences =
                        later.mismatches().stream().map(later::describe).toList();
                return differences.isEmpty() ? null : new LaterStates(frames.at(slot), differences);
            }
        }
        return null;
    }

    /** A peer that logged nothing on this frame has no vote. */
    private static List<Side> comparable(Comparison comparison, long frame) {
        Contrast all = comparison.contrast(Side.settled(comparison.match(), frame));
        all.judge();
        return IntStream.range(0, all.sides().size())
                .filter(side -> IntStream.range(0, all.sides().size())
                        .anyMatch(other ->
                                other != side && all.between(side, other).isAnswer()))
                .mapToObj(all.sides()::get)
                .toList();
    }
}
