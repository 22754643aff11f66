package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.diff.Quirks;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.signs.Change;
import dev.rollscope.plugins.diagnosis.signs.FirstStates;
import dev.rollscope.plugins.diagnosis.signs.HashOnly;
import dev.rollscope.plugins.diagnosis.signs.Kinship;
import dev.rollscope.plugins.diagnosis.signs.Phrases;
import dev.rollscope.plugins.diagnosis.signs.Signatures;
import java.util.List;
import java.util.Optional;

/** The same elements, in another order. */
public final class Order implements CauseRule {
    private static final String SUMMARY =
            " in another order. An unordered container was iterated, or a sort left ties" + " as it found them.";
    private static final String NEXT =
            "Keep it in an ordered container, or sort it by a key that has no ties, such as the id.";

    @Override
    public Declaration declaration() {
        return new Declaration("order", "Unstable order", 70, Kinship.ONE_MATCH, FirstStates.LOGGED);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        FirstStates states = FirstStates.of(inquiry);
        if (states.onlyHashesDiffer()) {
            return ofKeys(HashOnly.of(inquiry));
        }
        List<Change.Reordered> lists = Signatures.reorderings(inquiry);
        if (lists.isEmpty()) {
            return Optional.empty();
        }
        List<AttributePath> paths = lists.stream().map(Change::path).toList();
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "of " + Phrases.firstPath(paths),
                "The peers hold the same elements of " + Phrases.paths(paths) + SUMMARY,
                states.evidence(lists),
                NEXT));
    }

    /** The order of a map's keys is no difference, but a hash that walks the map sees it. */
    private static Optional<Lead> ofKeys(HashOnly hashOnly) {
        List<AttributePath> maps = hashOnly.fresh(Quirks::keyOrder);
        if (maps.isEmpty()) {
            return Optional.empty();
        }
        Evidence keys = hashOnly.pair()
                .evidence(
                        hashOnly.pair().names() + " list the keys of " + Phrases.paths(maps) + " in different orders.")
                .about(maps.getFirst());
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "of the keys of " + Phrases.firstPath(maps),
                "The peers hold the same keys of " + Phrases.paths(maps) + SUMMARY,
                List.of(keys, hashOnly.evidence()),
                NEXT));
    }
}
