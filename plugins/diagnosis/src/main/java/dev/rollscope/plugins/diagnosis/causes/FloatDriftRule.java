package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.HeaderMetaDiff;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import dev.rollscope.plugins.diagnosis.evidence.state.UlpDrift;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The first differences are all small enough to come from floating-point rounding. */
public final class FloatDriftRule implements CauseRule {
    @Override
    public Declaration declaration() {
        return new Declaration("float-drift", "Float drift", 90, SameMatchCheck.ONE_MATCH, DivergentStates.LOGGED);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        if (!StateSymptomMatcher.onlyUlpDrift(inquiry)) {
            return Optional.empty();
        }
        DivergentStates states = DivergentStates.of(inquiry);
        UlpDrift drift = UlpDrift.of(inquiry, states.diffs().getFirst()).orElseThrow();
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        List<HeaderMetaDiff.Entry> machines =
                onset.isBetweenPeers() ? HeaderMetaDiff.machines(onset.peers()) : List.of();
        List<Evidence> evidence = states.evidence(states.diffs());
        machines.stream()
                .min(Comparator.comparing(entry -> !entry.separates(onset)))
                .ifPresent(entry -> {
                    String verb = entry.separates(onset) ? "follows" : "does not follow";
                    evidence.add(
                            Evidence.of("The desync " + verb + " the peers' " + entry.key() + ". " + entry.sentence()));
                });
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "in " + EvidenceText.firstPath(states.paths()) + ", " + drift.description(),
                "The first difference is " + drift.description()
                        + (drift.bits() == 0 ? "" : " of a " + drift.bits() + "-bit float")
                        + ", and nothing larger differs yet. Fused multiply-add, a different maths library or a"
                        + " different order of summing can cause this.",
                evidence,
                "Turn off fast-math and contraction, replace library calls such as sin and pow in the code that sets it,"
                        + " or move that code to fixed point."
                        + (machines.isEmpty()
                                ? " Log `platform` in each header's `meta` to see whether the desync follows it."
                                : "")));
    }
}
