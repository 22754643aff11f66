package dev.rollscope.plugins.diagnosis.evidence.state;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.diff.IgnoredDifferences;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.evidence.AttributeKind;
import dev.rollscope.plugins.diagnosis.evidence.DesyncOnset;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.PassPair;
import dev.rollscope.plugins.diagnosis.evidence.PassPair.Sample;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * What sets two states apart that agree while their hashes differ.
 *
 * @param now the quirks on that frame
 * @param before those on earlier frames, whose hashes agreed all the same
 * @param statesDifferFrom the first sampled frame on which the shared state differs too
 * @param withoutLocals a sampled frame on which the hashes differ and no local field does
 */
public record HashOnlyDesync(
        PassPair pair,
        IgnoredDifferences now,
        List<IgnoredDifferences> before,
        OptionalLong statesDifferFrom,
        OptionalLong withoutLocals) {
    private static final int EARLIER_SAMPLES = 8;
    private static final int LOOKBACK = 600;

    /** For a match in which {@link DivergentStates#onlyHashesDiffer}. */
    public static HashOnlyDesync of(Inquiry inquiry) {
        return inquiry.shared(HashOnlyDesync.class, HashOnlyDesync::find);
    }

    private static HashOnlyDesync find(Inquiry inquiry) {
        Comparison comparison = inquiry.comparison();
        DesyncOnset onset = DesyncOnset.of(inquiry);
        DivergentStates states = DivergentStates.of(inquiry);
        PassPair pair = states.pairs().getFirst();
        IgnoredDifferences now = quirks(comparison, pair).orElseThrow();
        if (!onset.isBetweenPeers()) {
            return new HashOnlyDesync(pair, now, List.of(), OptionalLong.empty(), OptionalLong.empty());
        }
        List<IgnoredDifferences> before = LongStream.rangeClosed(1, LOOKBACK)
                .mapToObj(back -> pair.at(onset.frame() - back))
                .flatMap(Optional::stream)
                .filter(earlier -> earlier.hasStates() && earlier.hasHashes())
                .limit(EARLIER_SAMPLES)
                .flatMap(earlier -> quirks(comparison, earlier).stream())
                .toList();
        OptionalLong withoutLocals = OptionalLong.empty();
        for (Sample sample : Sample.samples(pair, states.frame())) {
            FrameComparator.Result result = sample.pair().compare(comparison).compare();
            if (result.states() == FrameAgreement.DIFFERS) {
                return new HashOnlyDesync(pair, now, before, OptionalLong.of(sample.frame()), withoutLocals);
            }
            if (withoutLocals.isEmpty()
                    && result.hashes() == FrameAgreement.DIFFERS
                    && quirks(comparison, sample.pair())
                            .filter(quirks -> quirks.local().isEmpty())
                            .isPresent()) {
                withoutLocals = OptionalLong.of(sample.frame());
            }
        }
        return new HashOnlyDesync(pair, now, before, OptionalLong.empty(), withoutLocals);
    }

    private static Optional<IgnoredDifferences> quirks(Comparison comparison, PassPair pair) {
        return Optional.ofNullable(pair.compare(comparison).align(0, 1)).map(IgnoredDifferences::of);
    }

    /** The quirks of one sort that came with the difference in the hashes. The older ones the hash does not see. */
    public List<AttributePath> newlyDiffering(Function<IgnoredDifferences, List<AttributePath>> sort) {
        Set<AttributePath> old = AttributeKind.of(
                before.stream().flatMap(quirks -> sort.apply(quirks).stream()).toList());
        return sort.apply(now).stream()
                .filter(path -> !old.contains(AttributeKind.of(path)))
                .toList();
    }

    /** Whether a local field can be all that the hashes differ in. */
    public boolean localsSuffice() {
        return !now.local().isEmpty() && statesDifferFrom.isEmpty() && withoutLocals.isEmpty();
    }

    public Evidence evidence() {
        return pair.evidence("The hash is " + EvidenceText.hash(pair.a()) + " on "
                + pair.a().label() + " and " + EvidenceText.hash(pair.b()) + " on "
                + pair.b().label() + ", and every compared field agrees.");
    }
}
