package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.signs.Pair;
import dev.rollscope.plugins.diagnosis.signs.Split;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** What a peer made of the first differing frame before a rollback ran it again. */
enum FirstRun {
    /** It had the others' value in a field that now differs, so the rollback brought the difference. */
    WAS_RIGHT,
    /** It had the same odd values already, so the rollback is not to blame. */
    WAS_WRONG,
    UNKNOWN;

    static FirstRun of(Inquiry inquiry, Side side) {
        Peer peer = side.peer();
        if (side.pass().isEmpty() || peer.ordinal(side.pass().getAsInt()) == 1) {
            return UNKNOWN;
        }
        Side early = Side.of(peer, peer.index().rowsOf(Split.of(inquiry).frame())[0]);
        Side opponent = Split.of(inquiry).opponents(side).getFirst();
        Comparison comparison = inquiry.comparison();
        if (!new Pair(early, opponent).hasStates() || side.state() == null) {
            Contrast hashes = comparison.contrast(List.of(early, opponent, side));
            return hashes.hashes(0, 1) == Agreement.AGREES
                    ? WAS_RIGHT
                    : hashes.hashes(0, 2) == Agreement.AGREES ? WAS_WRONG : UNKNOWN;
        }
        List<AttributePath> paths = new Pair(side, opponent).differingPaths(comparison);
        if (paths.isEmpty()) {
            return UNKNOWN;
        }
        if (untouched(paths, new Pair(early, opponent).differingPaths(comparison))) {
            return WAS_RIGHT;
        }
        return untouched(paths, new Pair(early, side).differingPaths(comparison)) ? WAS_WRONG : UNKNOWN;
    }

    /** Whether one of the paths has nothing to do with any of the others. */
    private static boolean untouched(List<AttributePath> paths, List<AttributePath> others) {
        Set<AttributePath> exact = new HashSet<>(others);
        return paths.stream()
                .anyMatch(path -> IntStream.rangeClosed(0, path.steps().size())
                        .noneMatch(length -> exact.contains(path.prefix(length))));
    }
}
