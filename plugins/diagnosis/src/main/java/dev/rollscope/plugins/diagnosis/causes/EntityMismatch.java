package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import dev.rollscope.plugins.diagnosis.signs.Change;
import dev.rollscope.plugins.diagnosis.signs.FirstStates;
import dev.rollscope.plugins.diagnosis.signs.Kinds;
import dev.rollscope.plugins.diagnosis.signs.Kinship;
import dev.rollscope.plugins.diagnosis.signs.Pair;
import dev.rollscope.plugins.diagnosis.signs.Signatures;
import dev.rollscope.plugins.diagnosis.signs.Split;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** An entity exists on some peers only. */
public final class EntityMismatch implements CauseRule {
    @Override
    public Declaration declaration() {
        return new Declaration("entity-mismatch", "Entity mismatch", 80, Kinship.ONE_MATCH, FirstStates.LOGGED);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        // An entity comes before the entries that refer to it, which lie deeper.
        List<Change.Lone> lone = Signatures.loneEntities(inquiry).stream()
                .sorted(Comparator.comparingInt(entity -> entity.path().steps().size()))
                .toList();
        if (lone.isEmpty()) {
            return Optional.empty();
        }
        Change.Lone first = lone.getFirst();
        List<Evidence> evidence = FirstStates.of(inquiry).evidence(lone);
        Optional<Change.Lone> twin =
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
    private static boolean isRenumbered(Change.Lone one, Change.Lone other) {
        return one.pair().equals(other.pair().swapped())
                && Kinds.of(one.path()).equals(Kinds.of(other.path()))
                && one.entity() instanceof Struct a
                && other.entity() instanceof Struct b
                && a.size() > 2
                && a.keys().stream()
                                .filter(key -> !Objects.equals(a.get(key), b.get(key)))
                                .count()
                        <= 1;
    }

    private static String history(Inquiry inquiry, Change.Lone entity) {
        Pair pair = entity.pair();
        boolean named = entity.path().steps().stream().noneMatch(Step.Index.class::isInstance);
        return Split.of(inquiry)
                .agreedState(pair, inquiry.comparison())
                .filter(_ -> named && FirstStates.of(inquiry).age() == 1)
                .map(state -> entity.path().in(state) == null
                        ? pair.b().label() + " spawned " + entity.path() + " and "
                                + pair.a().label() + " did not."
                        : pair.a().label() + " destroyed " + entity.path() + " and "
                                + pair.b().label() + " did not.")
                .orElse(entity.path() + " exists on some peers only.");
    }
}
