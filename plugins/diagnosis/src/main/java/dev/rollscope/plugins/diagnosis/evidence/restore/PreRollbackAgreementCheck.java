package dev.rollscope.plugins.diagnosis.evidence.restore;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Whether a peer's first pass of the first differing frame was right, before a rollback resimulated it. */
public enum PreRollbackAgreementCheck {
    /** It had the others' value in a field that now differs, so the rollback introduced the difference. */
    WAS_RIGHT,
    /** It had the same wrong values already, so the rollback is not to blame. */
    WAS_WRONG,
    UNKNOWN;

    public static PreRollbackAgreementCheck of(Inquiry inquiry, ComparisonSide side) {
        Peer peer = side.peer();
        if (side.pass().isEmpty() || peer.ordinal(side.pass().getAsInt()) == 1) {
            return UNKNOWN;
        }
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        ComparisonSide early = ComparisonSide.of(peer, peer.index().rowsOf(onset.frame())[0]);
        ComparisonSide opponent = onset.opponents(side).getFirst();
        Comparison comparison = inquiry.comparison();
        ComparedPassPair firstPass = new ComparedPassPair(comparison, early, opponent);
        if (!firstPass.hasStates() || side.state() == null) {
            FrameComparator hashes = comparison.comparator(List.of(early, opponent, side));
            return hashes.hashes(0, 1) == FrameAgreement.AGREES
                    ? WAS_RIGHT
                    : hashes.hashes(0, 2) == FrameAgreement.AGREES ? WAS_WRONG : UNKNOWN;
        }
        List<AttributePath> paths = new ComparedPassPair(comparison, side, opponent).differingPaths();
        if (paths.isEmpty()) {
            return UNKNOWN;
        }
        if (untouched(paths, firstPass.differingPaths())) {
            return WAS_RIGHT;
        }
        return untouched(paths, new ComparedPassPair(comparison, early, side).differingPaths()) ? WAS_WRONG : UNKNOWN;
    }

    /** Whether some path is neither one of the others nor inside one of them. */
    private static boolean untouched(List<AttributePath> paths, List<AttributePath> others) {
        Set<AttributePath> exact = new HashSet<>(others);
        return paths.stream()
                .anyMatch(path -> IntStream.rangeClosed(0, path.steps().size())
                        .noneMatch(length -> exact.contains(path.prefix(length))));
    }
}
