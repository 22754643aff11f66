package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.calls.CallDifference;
import dev.rollscope.analysis.calls.RngFieldDetector;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.state.ClassifiedStateDifference;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The random number generator differs, and nothing else does yet, or the traces show a draw that some peer lacks. */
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
        Need statesOrTraces =
                inquiry -> extraDraw(inquiry).isPresent() ? Optional.empty() : DivergentStates.LOGGED.unmetBy(inquiry);
        return new Declaration("rng-drift", "Random number drift", 100, SameMatchCheck.ONE_MATCH, statesOrTraces)
                .wanting(A_GENERATOR);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        CallDifference call = extraDraw(inquiry).orElse(null);
        if (call == null && !StateSymptomMatcher.onlyGenerators(inquiry)) {
            return Optional.empty();
        }
        List<ClassifiedStateDifference> generators = differingGenerators(inquiry);
        List<Evidence> evidence = new ArrayList<>();
        if (call != null) {
            evidence.add(EvidenceText.call(call));
        }
        if (!generators.isEmpty()) {
            evidence.addAll(DivergentStates.of(inquiry).evidence(generators));
            evidence.add(Evidence.of(
                    RngFieldDetector.of(inquiry.match()).areDetectedByName()
                            ? "Its name suggests a generator. List it in the header's `rng` to make that certain."
                            : "The header names it as a generator."));
        }
        String gist = generators.isEmpty()
                ? "in a generator that the logged states do not show"
                : "in "
                        + EvidenceText.firstPath(generators.stream()
                                .map(ClassifiedStateDifference::path)
                                .toList());
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                gist,
                call == null
                        ? "The generator differs and nothing else does yet, so one peer drew a number for something outside the"
                                + " simulation, such as a sound, a particle or a menu."
                        : "Not every peer drew a number at " + call.site()
                                + ", so all later draws gave them different numbers.",
                evidence,
                call == null
                        ? "Give local effects a generator of their own. To find the caller, log a probe at each draw."
                        : "Look at what decides whether " + call.site()
                                + " runs. If it is a local effect, such as a sound, give it a generator of its own."));
    }

    /** A call that only some peers made, if its value is a draw or the generator differs after it. */
    private static Optional<CallDifference> extraDraw(Inquiry inquiry) {
        return inquiry.divergence()
                .map(Divergence::call)
                .filter(call -> call.kind() == CallDifference.Kind.EXTRA)
                .filter(call -> call.style() == CallDifference.Style.DRAW
                        || !differingGenerators(inquiry).isEmpty());
    }

    private static List<ClassifiedStateDifference> differingGenerators(Inquiry inquiry) {
        RngFieldDetector generators = RngFieldDetector.of(inquiry.match());
        return DivergentStates.of(inquiry).diffs().stream()
                .filter(diff -> generators.covers(diff.path()))
                .toList();
    }
}
