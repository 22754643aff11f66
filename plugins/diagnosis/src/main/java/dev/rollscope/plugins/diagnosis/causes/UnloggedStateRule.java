package dev.rollscope.plugins.diagnosis.causes;

import static dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates.HASHED;
import static dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates.LOGGED;
import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.diff.CosmeticStateDifferences;
import dev.rollscope.analysis.diff.PrintedPrecision;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.HashOnlyDesync;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The hashes differ and the logged states agree. */
public final class UnloggedStateRule implements CauseRule {
    /** A 32-bit float needs up to nine digits, so a log that never prints more than this has probably rounded. */
    private static final int TOO_FEW_DIGITS = 6;

    @Override
    public Declaration declaration() {
        return new Declaration("unlogged-state", "Unlogged state", 120, SameMatchCheck.ONE_MATCH, HASHED, LOGGED);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        if (!DivergentStates.of(inquiry).onlyHashesDiffer()) {
            return Optional.empty();
        }
        HashOnlyDesync hashOnly = HashOnlyDesync.of(inquiry);
        boolean localBeganThen = !hashOnly.before().isEmpty()
                && !hashOnly.newlyDiffering(CosmeticStateDifferences::local).isEmpty();
        if (hashOnly.localsSuffice() && localBeganThen) {
            return Optional.empty();
        }
        List<Evidence> evidence = new ArrayList<>(List.of(hashOnly.evidence()));
        hashOnly.statesDifferFrom()
                .ifPresent(frame ->
                        evidence.add(Evidence.at(frame, "By frame " + frame + " the logged states differ too.")));
        int digits =
                PrintedPrecision.of(requireNonNull(hashOnly.pair().stateA())).digits();
        boolean rounded = digits > 0 && digits <= TOO_FEW_DIGITS;
        if (rounded) {
            evidence.add(Evidence.of("No fraction in the state has more than " + MessagePhrases.count(digits, "digit")
                    + ", so the difference may lie in digits that were not printed."));
        }
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "under the hash: the hashes differ although the logged states agree",
                "The hash covers something that the log does not show, and that is where the peers differ.",
                evidence,
                "Log everything that goes into the hash" + (rounded ? ", with floats in full" : "")
                        + ", or log a probe for each part of it."));
    }
}
