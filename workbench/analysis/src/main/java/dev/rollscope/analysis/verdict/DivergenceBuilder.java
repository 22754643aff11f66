package dev.rollscope.analysis.verdict;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.calls.CallTraceDiff;
import dev.rollscope.analysis.calls.EarlierCallSearch;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.ConclusiveAgreementCheck;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.compare.InputComparator;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.RecordingHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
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
        FrameComparator comparator = comparison.comparator(sides);
        List<AttributeDifference> differences = new ArrayList<>();
        comparator.mismatches().forEach(mismatch -> differences.add(comparator.describe(mismatch)));
        CallTraceDiff traces = new CallTraceDiff(comparison, frame, sides);
        List<String> labels = sides.stream().map(ComparisonSide::label).toList();
        EarlierCallSearch calls = contradiction == null
                ? EarlierCallSearch.before(comparison, traces, labels)
                : new EarlierCallSearch(traces.difference().orElse(null), null);
        String probe = calls.lead() == null ? null : calls.lead().site();
        if (contradiction != null) {
            OptionalLong agreed = comparison.agreementBefore(frame);
            return new Divergence(
                    frame, agreed, probe, labels, List.of(), differences, contradiction, null, calls.lead(), null);
        }
        differences.addAll(inputs.differences());
        OptionalLong agreed = lastAgreed(comparator);
        List<Peer> peers = sides.stream().map(ComparisonSide::peer).toList();
        List<String> odd = new OddPeerFinder(peers, comparator::between).names();
        return new Divergence(
                frame, agreed, probe, labels, odd, differences, null, laterStates(peers), calls.lead(), calls.aside());
    }

    /** Takes the latest over all pairs that differ: one often-compared pair dates the fault for the rest. */
    private OptionalLong lastAgreed(FrameComparator comparator) {
        ConclusiveAgreementCheck conclusive = ConclusiveAgreementCheck.of(comparison);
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

    private Divergence.@Nullable LaterStates laterStates(List<Peer> peers) {
        FrameSet frames = comparison.frames();
        if (comparison.states(frames.slotOf(frame)).isAnswer()) {
            return null;
        }
        for (int slot = frames.slotOf(frame) + 1; slot < frames.size(); slot++) {
            if (comparison.states(slot) == FrameAgreement.DIFFERS
                    || comparison.states(slot) == FrameAgreement.UNCHECKED) {
                FrameComparator later = comparison.comparator(comparison.settledSides(frames.at(slot)).stream()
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
        FrameComparator all = comparison.comparator(comparison.settledSides(frame));
        all.compare();
        int count = all.sides().size();
        IntPredicate wasCompared = side -> IntStream.range(0, count)
                .anyMatch(other -> other != side && all.between(side, other).isAnswer());
        return IntStream.range(0, count)
                .filter(wasCompared)
                .mapToObj(all.sides()::get)
                .toList();
    }

    /** Names the peers that disagree with the server or, without one, with a strict majority. */
    private record OddPeerFinder(List<Peer> peers, Relation relation) {

        /** How two peers compare, by their positions. */
        interface Relation {
            FrameAgreement between(int a, int b);
        }

        List<String> names() {
            int[] servers = all().filter(
                            peer -> peers.get(peer).recording().header().role() == RecordingHeader.Role.SERVER)
                    .toArray();
            IntStream references = servers.length == 1 ? IntStream.of(servers) : all().filter(this::leadsMajority);
            return references
                    .limit(1)
                    .flatMap(this::opponents)
                    .mapToObj(peer -> peers.get(peer).name())
                    .toList();
        }

        /** A peer that differs from neither group has no vote, as when it logs only a hash that misses the field. */
        private boolean leadsMajority(int leader) {
            int[] opponents = opponents(leader).toArray();
            long followers = all().filter(peer -> peer != leader && agree(leader, peer))
                    .filter(peer -> IntStream.of(opponents).noneMatch(opponent -> agree(peer, opponent)))
                    .filter(peer -> IntStream.of(opponents)
                            .anyMatch(opponent -> relation.between(peer, opponent) == FrameAgreement.DIFFERS))
                    .count();
            long uncompared = all().filter(peer ->
                            peer != leader && !relation.between(leader, peer).isAnswer())
                    .count();
            return opponents.length > 0 && 1 + followers > opponents.length + uncompared;
        }

        private IntStream opponents(int reference) {
            return all().filter(
                            peer -> peer != reference && relation.between(reference, peer) == FrameAgreement.DIFFERS);
        }

        private boolean agree(int a, int b) {
            return relation.between(a, b) == FrameAgreement.AGREES;
        }

        private IntStream all() {
            return IntStream.range(0, peers.size());
        }
    }
}
