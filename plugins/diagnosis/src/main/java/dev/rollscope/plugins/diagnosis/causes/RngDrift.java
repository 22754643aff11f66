package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.signs.FirstStates;
import dev.rollscope.plugins.diagnosis.signs.Generators;
import dev.rollscope.plugins.diagnosis.signs.Kinship;
import dev.rollscope.plugins.diagnosis.signs.Phrases;
import dev.rollscope.plugins.diagnosis.signs.Signatures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The random number generator differs, and nothing else does yet. */
public final class RngDrift implements CauseRule {
    private static final Need A_GENERATOR = inquiry -> {
        Value state = FirstStates.of(inquiry)
                .pairs()
                .getFirst()
                .contrast(inquiry.comparison())
                .state(0);
        return state != null
                        && Generators.of(inquiry.match())
                                .anyIn(state, inquiry.match().rules().mask())
                ? Optional.empty()
                : Optional.of(
                        "No field is declared as a random number generator, or named like one. Put the generator's"
                                + " state in the logged state, under a name such as `rng`.");
    };

    @Override
    public Declaration declaration() {
        return new Declaration("rng-drift", "Random number drift", 100, Kinship.ONE_MATCH, FirstStates.LOGGED)
                .wanting(A_GENERATOR);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        if (!Signatures.onlyGenerators(inquiry)) {
            return Optional.empty();
        }
        FirstStates states = FirstStates.of(inquiry);
        List<Evidence> evidence = new ArrayList<>(states.evidence(states.changes()));
        evidence.add(Evidence.of(
                Generators.of(inquiry.match()).areGuessed()
                        ? "It is taken for a generator by its name. The header's `rng` can say so for certain."
                        : "The header names it as a generator."));
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "in " + Phrases.firstPath(states.paths()),
                "The generator differs and nothing else does yet, so one peer drew a number for something outside the"
                        + " simulation, such as a sound, a particle or a menu.",
                evidence,
                "Give local effects a generator of their own. To find the caller, log a probe at each draw."));
    }
}
