package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.RngFieldDetector;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import java.util.List;
import java.util.Optional;

/** The random number generator differs, and nothing else does yet. */
public final class RngDriftRule implements CauseRule {
    private static final Need A_GENERATOR = inquiry -> {
        Match match = inquiry.match();
        Value state = DivergentStates.of(inquiry).pair().stateA();
        return state != null
                        && RngFieldDetector.of(match)
                                .anyIn(state, match.diffSettings().notCompared())
                ? Optional.empty()
                : Optional.of("No field is declared as a random number generator, or named like one. Put the"
                        + " generator's state in the logged state, under a name such as `rng`.");
    };

    @Override
    public Declaration declaration() {
        return new Declaration(
                        "rng-drift", "Random number drift", 100, SameMatchCheck.ONE_MATCH, DivergentStates.LOGGED)
                .wanting(A_GENERATOR);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        if (!StateSymptomMatcher.onlyGenerators(inquiry)) {
            return Optional.empty();
        }
        DivergentStates states = DivergentStates.of(inquiry);
        List<Evidence> evidence = states.evidence(states.diffs());
        evidence.add(Evidence.of(
                RngFieldDetector.of(inquiry.match()).areDetectedByName()
                        ? "Its name suggests a generator. List it in the header's `rng` to make that certain."
                        : "The header names it as a generator."));
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "in " + EvidenceText.firstPath(states.paths()),
                "The generator differs and nothing else does yet, so one peer drew a number for something outside the"
                        + " simulation, such as a sound, a particle or a menu.",
                evidence,
                "Give local effects a generator of their own. To find the caller, log a probe at each draw."));
    }
}
