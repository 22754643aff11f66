package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.plugins.diagnosis.signs.Drift;
import dev.rollscope.plugins.diagnosis.signs.FirstStates;
import dev.rollscope.plugins.diagnosis.signs.Kinship;
import dev.rollscope.plugins.diagnosis.signs.Phrases;
import dev.rollscope.plugins.diagnosis.signs.Setup;
import dev.rollscope.plugins.diagnosis.signs.Signatures;
import dev.rollscope.plugins.diagnosis.signs.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Every first difference is one that rounding can make. */
public final class FloatDrift implements CauseRule {
    @Override
    public Declaration declaration() {
        return new Declaration("float-drift", "Float drift", 90, Kinship.ONE_MATCH, FirstStates.LOGGED);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        if (!Signatures.onlyLastBits(inquiry)) {
            return Optional.empty();
        }
        FirstStates states = FirstStates.of(inquiry);
        Drift drift = Drift.of(inquiry, states.changes().getFirst()).orElseThrow();
        Split split = Split.of(inquiry);
        List<Setup.Entry> machines = split.isBetweenPeers() ? Setup.machines(split.peers()) : List.of();
        List<Evidence> evidence = new ArrayList<>(states.evidence(states.changes()));
        platforms(split, machines).ifPresent(evidence::add);
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "in " + Phrases.firstPath(states.paths()) + ", " + drift.words(),
                "The first difference is " + drift.words()
                        + (drift.bits() == 0 ? "" : " of a " + drift.bits() + "-bit float")
                        + ", and nothing larger differs yet. Fused multiply-add, another maths library or another order"
                        + " of summing does this.",
                evidence,
                "Turn off fast-math and contraction, replace library calls such as sin and pow in the code that sets it,"
                        + " or move that code to fixed point."
                        + (machines.isEmpty()
                                ? " Log `platform` in each header's `meta` to see whether peers split by it."
                                : "")));
    }

    private static Optional<Evidence> platforms(Split split, List<Setup.Entry> machines) {
        return machines.stream()
                .filter(entry -> entry.follows(split))
                .findFirst()
                .map(entry -> "The peers split by " + entry.key() + ". " + entry.sentence())
                .or(() -> machines.stream()
                        .findFirst()
                        .map(entry -> "The peers do not split by " + entry.key() + ". " + entry.sentence()))
                .map(Evidence::of);
    }
}
