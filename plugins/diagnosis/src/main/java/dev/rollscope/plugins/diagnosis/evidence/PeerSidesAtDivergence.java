package dev.rollscope.plugins.diagnosis.evidence;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.compare.InputComparator;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Which peers differ from which on the first differing frame.
 *
 * @param pairs the differing pairs, those with states and hashes first
 * @param lastAgreed the last frame before it on which these peers agreed; other peers may have been compared since
 * @param neverAgreed whether no peers agreed on any earlier frame
 */
public record PeerSidesAtDivergence(
        Divergence divergence, List<ComparedPassPair> pairs, OptionalLong lastAgreed, boolean neverAgreed) {
    /** Games count from 0, from 1, or up from a negative countdown. */
    private static final long LATEST_FIRST_FRAME = 1;

    /** For a match that desynced. */
    public static PeerSidesAtDivergence of(Inquiry inquiry) {
        return inquiry.shared(PeerSidesAtDivergence.class, PeerSidesAtDivergence::find);
    }

    private static PeerSidesAtDivergence find(Inquiry inquiry) {
        Divergence divergence = inquiry.divergence().orElseThrow();
        Comparison comparison = inquiry.comparison();
        ResimulationPair resimulation = divergence.contradiction();
        if (resimulation != null) {
            ComparedPassPair pair = ComparedPassPair.of(comparison, resimulation);
            return new PeerSidesAtDivergence(divergence, List.of(pair), OptionalLong.of(divergence.frame() - 1), false);
        }
        boolean neverAgreed = comparison.agreementBefore(divergence.frame()).isEmpty();
        return new PeerSidesAtDivergence(
                divergence, differing(comparison, divergence), divergence.lastAgreed(), neverAgreed);
    }

    private static List<ComparedPassPair> differing(Comparison comparison, Divergence divergence) {
        Match match = comparison.match();
        List<ComparisonSide> sides = match.peers().stream()
                .filter(peer -> divergence.sides().contains(peer.name()))
                .sorted(Comparator.comparing(peer -> divergence.odd().contains(peer.name())))
                .map(peer -> ComparedPassPair.settled(peer, divergence.frame())
                        .orElseGet(() -> new ComparisonSide(peer.name(), peer, OptionalInt.empty(), null, null)))
                .toList();
        FrameComparator comparator = comparison.comparator(sides);
        InputComparator inputs = new InputComparator(match, divergence.frame());
        List<ComparedPassPair> pairs = new ArrayList<>();
        for (int b = 1; b < sides.size(); b++) {
            for (int a = 0; a < b; a++) {
                FrameAgreement result = match.judgedByInputs()
                        ? inputs.between(sides.get(a).label(), sides.get(b).label())
                        : comparator.between(a, b);
                if (result == FrameAgreement.DIFFERS) {
                    pairs.add(new ComparedPassPair(comparison, sides.get(a), sides.get(b)));
                }
            }
        }
        pairs.sort(Comparator.comparing(ComparedPassPair::hasStates)
                .thenComparing(ComparedPassPair::hasHashes)
                .reversed());
        return pairs;
    }

    public long frame() {
        return divergence.frame();
    }

    /** The pair with the most data. */
    public ComparedPassPair pair() {
        return pairs.getFirst();
    }

    /** False where the difference is between two passes of one peer. */
    public boolean isBetweenPeers() {
        return divergence.contradiction() == null && !pairs.isEmpty();
    }

    /** Whether the frame before agreed, so that the fault lies in this one. */
    public boolean isExact() {
        return lastAgreed.isPresent() && lastAgreed.getAsLong() == frame() - 1;
    }

    /** Whether it is the first frame of the match, and not merely of logs that begin late. */
    public boolean isAtStart() {
        return isBetweenPeers()
                && neverAgreed
                && frame() <= LATEST_FIRST_FRAME
                && peers().stream().anyMatch(peer -> peer.frames().at(0) == frame());
    }

    public static boolean logsMatchStart(Peer peer) {
        return peer.frames().size() > 0 && peer.frames().at(0) <= LATEST_FIRST_FRAME;
    }

    /** The frames in which the fault may lie, or the last {@code limit} of them. */
    public FrameRange window(int limit) {
        return new FrameRange(Math.max(lastAgreed.orElse(-Pass.MAX_FRAME) + 1, frame() - limit + 1), frame());
    }

    /** The same two peers on the last frame that agreed. */
    public Optional<ComparedPassPair> lastAgreement(ComparedPassPair pair) {
        return lastAgreed.isEmpty() ? Optional.empty() : pair.at(lastAgreed.getAsLong());
    }

    /** Each side that differs from some other, outliers first. */
    public List<ComparisonSide> sides() {
        return Stream.concat(
                        pairs.stream().map(ComparedPassPair::b), pairs.stream().map(ComparedPassPair::a))
                .distinct()
                .toList();
    }

    /** Leaves out a side that is judged by its inputs alone, and has no pass of the frame. */
    public List<ComparisonSide> simulatedSides() {
        return sides().stream().filter(side -> side.pass().isPresent()).toList();
    }

    public List<Peer> peers() {
        return sides().stream()
                .map(ComparisonSide::peer)
                .distinct()
                .sorted(Comparator.comparing(Peer::name))
                .toList();
    }

    public List<ComparisonSide> opponents(ComparisonSide side) {
        return pairs.stream()
                .filter(pair -> pair.has(side))
                .map(pair -> pair.a().equals(side) ? pair.b() : pair.a())
                .toList();
    }

    /** Whether every other side differs from this one, and no two of them from each other. */
    public boolean isOnlyOutlier(ComparisonSide side) {
        return pairs.stream().allMatch(pair -> pair.has(side));
    }
}
