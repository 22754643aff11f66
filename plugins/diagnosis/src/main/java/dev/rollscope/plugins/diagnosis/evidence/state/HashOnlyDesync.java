package dev.rollscope.plugins.diagnosis.evidence.state;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.diff.CosmeticStateDifferences;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.evidence.AttributePathGeneralizer;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * A desync in which the hashes differ but the compared states agree.
 *
 * @param now what differs on that frame without being compared: local fields, key order, integers against floats
 * @param before the same on a few earlier frames, where the hashes still agreed
 * @param statesDifferFrom the first sampled frame on which the shared state differs too
 * @param withoutLocals a sampled frame on which the hashes differ and no local field does
 */
public record HashOnlyDesync(
        ComparedPassPair pair,
        CosmeticStateDifferences now,
        List<CosmeticStateDifferences> before,
        OptionalLong statesDifferFrom,
        OptionalLong withoutLocals) {
    private static final int EARLIER_SAMPLES = 8;
    private static final int LOOKBACK = 600;

    /** For a match in which {@link DivergentStates#onlyHashesDiffer}. */
    public static HashOnlyDesync of(Inquiry inquiry) {
        return inquiry.shared(HashOnlyDesync.class, HashOnlyDesync::find);
    }

    private static HashOnlyDesync find(Inquiry inquiry) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        DivergentStates states = DivergentStates.of(inquiry);
        ComparedPassPair pair = states.pair();
        CosmeticStateDifferences now = ignored(pair).orElseThrow();
        if (!onset.isBetweenPeers()) {
            return new HashOnlyDesync(pair, now, List.of(), OptionalLong.empty(), OptionalLong.empty());
        }
        List<CosmeticStateDifferences> before = LongStream.rangeClosed(1, LOOKBACK)
                .mapToObj(back -> pair.at(onset.frame() - back))
                .flatMap(Optional::stream)
                .filter(earlier -> earlier.hasStates() && earlier.hasHashes())
                .limit(EARLIER_SAMPLES)
                .flatMap(earlier -> ignored(earlier).stream())
                .toList();
        OptionalLong withoutLocals = OptionalLong.empty();
        for (Map.Entry<Long, ComparedPassPair> sample :
                pair.samplesAfter(states.frame()).entrySet()) {
            ComparedPassPair later = sample.getValue();
            FrameComparator.Result result = later.comparator().compare();
            if (result.states() == FrameAgreement.DIFFERS) {
                return new HashOnlyDesync(pair, now, before, OptionalLong.of(sample.getKey()), withoutLocals);
            }
            if (withoutLocals.isEmpty()
                    && result.hashes() == FrameAgreement.DIFFERS
                    && ignored(later).stream()
                            .anyMatch(ignored -> ignored.local().isEmpty())) {
                withoutLocals = OptionalLong.of(sample.getKey());
            }
        }
        return new HashOnlyDesync(pair, now, before, OptionalLong.empty(), withoutLocals);
    }

    private static Optional<CosmeticStateDifferences> ignored(ComparedPassPair pair) {
        return Optional.ofNullable(pair.comparator().align(0, 1)).map(CosmeticStateDifferences::of);
    }

    /** The ignored differences of one kind that began when the hashes did. Older ones evidently are not hashed. */
    public List<AttributePath> newlyDiffering(Function<CosmeticStateDifferences, List<AttributePath>> sort) {
        Set<AttributePath> old = AttributePathGeneralizer.ofAll(before, sort);
        return sort.apply(now).stream()
                .filter(path -> !old.contains(AttributePathGeneralizer.of(path)))
                .toList();
    }

    /** Whether local fields alone could explain why the hashes differ. */
    public boolean localsSuffice() {
        return !now.local().isEmpty() && statesDifferFrom.isEmpty() && withoutLocals.isEmpty();
    }

    public Evidence evidence() {
        String hashes = pair.onEach(EvidenceText.hash(pair.a()), EvidenceText.hash(pair.b()));
        return pair.evidence("The hash is " + hashes + ", and every compared field agrees.");
    }
}
