package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.plugins.diagnosis.evidence.AttributePathGeneralizer;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.state.ClassifiedStateDifference;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** An entity exists on some peers only. */
public final class EntityMismatchRule implements CauseRule {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "entity-mismatch", "Entity mismatch", 80, SameMatchCheck.ONE_MATCH, DivergentStates.LOGGED);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        // Shallowest first, so that an entity comes before the deeper entries that refer to it.
        List<ClassifiedStateDifference.ExtraEntity> extra = StateSymptomMatcher.extraEntities(inquiry).stream()
                .sorted(Comparator.comparingInt(entity -> entity.path().steps().size()))
                .toList();
        if (extra.isEmpty()) {
            return Optional.empty();
        }
        ClassifiedStateDifference.ExtraEntity first = extra.getFirst();
        ComparedPassPair pair = first.pair();
        String where = "in " + first.path() + ", which ";
        List<Evidence> evidence = DivergentStates.of(inquiry).evidence(extra);
        Optional<ClassifiedStateDifference.ExtraEntity> twin =
                extra.stream().filter(other -> isRenumbered(first, other)).findFirst();
        if (twin.isPresent()) {
            return Optional.of(new Lead(
                    Lead.Strength.SUSPECTED,
                    where + pair.nameA() + " has as " + twin.get().path(),
                    "The peers gave one entity different ids. A rolled-back or local spawn probably used up an id.",
                    evidence,
                    "Save the id counter with the rest of the state, and give local entities a separate counter."));
        }
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                where + pair.nameB() + " has and " + pair.nameA() + " lacks",
                history(inquiry, first) + " Code that runs on one peer only may be changing the shared world.",
                evidence,
                "Find what spawns and destroys it, and check that this depends on nothing but the state and the inputs:"
                        + " not on the view, a timer, a network message or who the local player is."));
    }

    /** Whether the two are one entity under different ids: in the same collection, and equal but for one field. */
    private static boolean isRenumbered(
            ClassifiedStateDifference.ExtraEntity one, ClassifiedStateDifference.ExtraEntity other) {
        return one.pair().equals(other.pair().swapped())
                && AttributePathGeneralizer.of(one.path()).equals(AttributePathGeneralizer.of(other.path()))
                && one.entity() instanceof StructValue a
                && other.entity() instanceof StructValue b
                && a.size() > 2
                && a.size() - StateSymptomMatcher.equalFields(a, b) <= 1;
    }

    private static String history(Inquiry inquiry, ClassifiedStateDifference.ExtraEntity entity) {
        ComparedPassPair pair = entity.pair();
        boolean named = entity.path().steps().stream().noneMatch(PathStep.Index.class::isInstance);
        return PeerSidesAtDivergence.of(inquiry)
                .lastAgreement(pair)
                .map(ComparedPassPair::stateB)
                .filter(_ -> named && DivergentStates.of(inquiry).age() == 1)
                .map(state -> entity.path().in(state) == null
                        ? pair.nameB() + " spawned " + entity.path() + " and " + pair.nameA() + " did not."
                        : pair.nameA() + " destroyed " + entity.path() + " and " + pair.nameB() + " did not.")
                .orElse(entity.path() + " exists on some peers only.");
    }
}
