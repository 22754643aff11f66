package dev.rollscope.plugins.diagnosis.signs;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.diff.Quirks;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.AttributePath;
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
 * @param followed the first sampled frame on which the shared state differs too
 * @param withoutLocals a sampled frame on which the hashes differ and no local field does
 */
public record HashOnly(Pair pair, Quirks now, List<Quirks> before, OptionalLong followed, OptionalLong withoutLocals) {
    private static final int EARLIER_SAMPLES = 8;
    private static final int LOOKBACK = 600;

    /** For a match in which {@link FirstStates#onlyHashesDiffer}. */
    public static HashOnly of(Inquiry inquiry) {
        return inquiry.shared(HashOnly.class, HashOnly::find);
    }

    private static HashOnly find(Inquiry inquiry) {
        Comparison comparison = inquiry.comparison();
        Split split = Split.of(inquiry);
        FirstStates states = FirstStates.of(inquiry);
        Pair pair = states.pairs().getFirst();
        Quirks now = quirks(comparison, pair).orElseThrow();
        if (!split.isBetweenPeers()) {
            return new HashOnly(pair, now, List.of(), OptionalLong.empty(), OptionalLong.empty());
        }
        List<Quirks> before = LongStream.rangeClosed(1, LOOKBACK)
                .mapToObj(back -> pair.at(split.frame() - back))
                .flatMap(Optional::stream)
                .filter(earlier -> earlier.hasStates() && earlier.hasHashes())
                .limit(EARLIER_SAMPLES)
                .flatMap(earlier -> quirks(comparison, earlier).stream())
                .toList();
        OptionalLong withoutLocals = OptionalLong.empty();
        for (Later later : Later.samples(pair, states.frame())) {
            Contrast.Result result = later.pair().contrast(comparison).judge();
            if (result.states() == Agreement.DIFFERS) {
                return new HashOnly(pair, now, before, OptionalLong.of(later.frame()), withoutLocals);
            }
            if (withoutLocals.isEmpty()
                    && result.hashes() == Agreement.DIFFERS
                    && quirks(comparison, later.pair())
                            .filter(quirks -> quirks.local().isEmpty())
                            .isPresent()) {
                withoutLocals = OptionalLong.of(later.frame());
            }
        }
        return new HashOnly(pair, now, before, OptionalLong.empty(), withoutLocals);
    }

    private static Optional<Quirks> quirks(Comparison comparison, Pair pair) {
        return Optional.ofNullable(pair.contrast(comparison).align(0, 1)).map(Quirks::of);
    }

    /** The quirks of one sort that came with the difference in the hashes. The older ones the hash does not see. */
    public List<AttributePath> fresh(Function<Quirks, List<AttributePath>> sort) {
        Set<AttributePath> old = Kinds.of(
                before.stream().flatMap(quirks -> sort.apply(quirks).stream()).toList());
        return sort.apply(now).stream()
                .filter(path -> !old.contains(Kinds.of(path)))
                .toList();
    }

    /** Whether a local field can be all that the hashes differ in. */
    public boolean localsSuffice() {
        return !now.local().isEmpty() && followed.isEmpty() && withoutLocals.isEmpty();
    }

    public Evidence evidence() {
        return pair.evidence(
                "The hash is " + Phrases.hash(pair.a()) + " on " + pair.a().label() + " and " + Phrases.hash(pair.b())
                        + " on " + pair.b().label() + ", and every compared field agrees.");
    }
}
