package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.plugins.diagnosis.evidence.AttributeKind;
import dev.rollscope.plugins.diagnosis.evidence.DesyncOnset;
import dev.rollscope.plugins.diagnosis.evidence.PassPair;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.state.ClassifiedDiff;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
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
        // An entity comes before the entries that refer to it, which lie deeper.
        List<ClassifiedDiff.ExtraEntity> lone = StateSymptomMatcher.extraEntities(inquiry).stream()
                .sorted(Comparator.comparingInt(entity -> entity.path().steps().size()))
                .toList();
        if (lone.isEmpty()) {
            return Optional.empty();
        }
        ClassifiedDiff.ExtraEntity first = lone.getFirst();
        List<Evidence> evidence = DivergentStates.of(inquiry).evidence(lone);
        Optional<ClassifiedDiff.ExtraEntity> twin =
                lone.stream().filter(other -> isRenumbered(first, other)).findFirst();
        if (twin.isPresent()) {
            return Optional.of(new Lead(
                    Lead.Strength.SUSPECTED,
                    "in " + first.path() + ", which " + first.pair().a().label() + " has as "
                            + twin.get().path(),
                    "The peers gave one entity different ids. A spawn that was rolled back, or a local one, used up an id.",
                    evidence,
                    "Save the id counter with the rest of the state, and give local things ids of their own."));
        }
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "in " + first.path() + ", which " + first.pair().b().label() + " has and "
                        + first.pair().a().label() + " lacks",
                history(inquiry, first) + " Code that runs on one peer only may be changing the shared world.",
                evidence,
                "Find what spawns and destroys it, and check that this depends on nothing but the state and the inputs:"
                        + " not on the view, a timer, a network message or who the local player is."));
    }

    /** Whether each peer has what the other lacks, in one place and with at most one field, the id, apart. */
    private static boolean isRenumbered(ClassifiedDiff.ExtraEntity one, ClassifiedDiff.ExtraEntity other) {
        return one.pair().equals(other.pair().swapped())
                && AttributeKind.of(one.path()).equals(AttributeKind.of(other.path()))
                && one.entity() instanceof StructValue a
                && other.entity() instanceof StructValue b
                && a.size() > 2
                && a.keys().stream()
                                .filter(key -> !Objects.equals(a.get(key), b.get(key)))
                                .count()
                        <= 1;
    }

    private static String history(Inquiry inquiry, ClassifiedDiff.ExtraEntity entity) {
        PassPair pair = entity.pair();
        boolean named = entity.path().steps().stream().noneMatch(PathStep.Index.class::isInstance);
        return DesyncOnset.of(inquiry)
                .agreedState(pair, inquiry.comparison())
                .filter(_ -> named && DivergentStates.of(inquiry).age() == 1)
                .map(state -> entity.path().in(state) == null
                        ? pair.b().label() + " spawned " + entity.path() + " and "
                                + pair.a().label() + " did not."
                        : pair.a().label() + " destroyed " + entity.path() + " and "
                                + pair.b().label() + " did not.")
                .orElse(entity.path() + " exists on some peers only.");
    }
}
