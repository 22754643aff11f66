package dev.rollscope.analysis;

import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Difference;
import dev.rollscope.analysis.compare.InputContrast;
import dev.rollscope.analysis.compare.Probes;
import dev.rollscope.analysis.compare.Rerun;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first frame that differs, in full.
 *
 * @param lastAgreed the last compared frame before it; with sparse logs the fault lies after that
 * @param probe the first probe of the frame that differs
 * @param sides who was compared: peers, or two passes of one
 * @param odd the sides that disagree with the server or, without one, with a strict majority
 * @param contradiction set when the frame differs between two passes of one peer rather than between peers
 */
public record Divergence(
        long frame,
        OptionalLong lastAgreed,
        @Nullable String probe,
        List<String> sides,
        List<String> odd,
        List<Difference> differences,
        @Nullable Rerun contradiction) {

    static Divergence at(Comparison comparison, long frame, @Nullable Rerun contradiction) {
        Match match = comparison.match();
        OptionalLong lastAgreed = comparison.framesThat(Agreement.AGREES).before(frame);
        InputContrast inputs = new InputContrast(match, frame);
        if (match.judgedByInputs()) {
            List<Peer> peers = match.peers().stream()
                    .filter(peer -> inputs.wasCompared(peer.name()))
                    .toList();
            List<String> names = peers.stream().map(Peer::name).toList();
            List<String> odd = new OddPeers(peers, (a, b) -> inputs.between(names.get(a), names.get(b))).names();
            return new Divergence(frame, lastAgreed, null, names, odd, inputs.differences(), null);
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
                lastAgreed,
                Probes.of(sides).firstDiffering().map(Probes.Row::name).orElse(null),
                sides.stream().map(Side::label).toList(),
                contradiction != null
                        ? List.of()
                        : new OddPeers(sides.stream().map(Side::peer).toList(), contrast::between).names(),
                differences,
                contradiction);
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
