package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.calls.CallDifference;
import dev.rollscope.analysis.diff.CosmeticStateDifferences;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.state.ClassifiedStateDifference;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.HashOnlyDesync;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The peers hold the same elements, or made the same calls, in a different order. */
public final class UnstableOrderRule implements CauseRule {
    private static final String SUMMARY =
            " in a different order. An unordered container was iterated, or a sort did not break ties.";
    private static final String NEXT =
            "Keep it in an ordered container, or sort it by a key that has no ties, such as the id.";

    @Override
    public Declaration declaration() {
        Need statesOrTraces = inquiry ->
                reorderedCalls(inquiry).isPresent() ? Optional.empty() : DivergentStates.LOGGED.unmetBy(inquiry);
        return new Declaration("order", "Unstable order", 70, SameMatchCheck.ONE_MATCH, statesOrTraces);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        Optional<Lead> ofStates = ofStates(inquiry);
        return reorderedCalls(inquiry)
                .map(call -> new Lead(
                        Lead.Strength.SUSPECTED,
                        ofStates.map(Lead::gist).orElse("of calls"),
                        ofStates.map(Lead::summary).orElse("The peers made the same calls" + SUMMARY),
                        Stream.concat(
                                        Stream.of(EvidenceText.call(call)),
                                        ofStates.stream().flatMap(lead -> lead.evidence().stream()))
                                .toList(),
                        ofStates.isPresent()
                                ? NEXT
                                : "Find the container that the loop around " + call.site() + " goes through. " + NEXT))
                .or(() -> ofStates);
    }

    private static Optional<CallDifference> reorderedCalls(Inquiry inquiry) {
        return inquiry.divergence().map(Divergence::call).filter(call -> call.kind() == CallDifference.Kind.ORDER);
    }

    private static Optional<Lead> ofStates(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        if (states.onlyHashesDiffer()) {
            return ofKeys(HashOnlyDesync.of(inquiry));
        }
        List<ClassifiedStateDifference.Reordered> lists = StateSymptomMatcher.reorderings(inquiry);
        if (lists.isEmpty()) {
            return Optional.empty();
        }
        List<AttributePath> paths =
                lists.stream().map(ClassifiedStateDifference::path).toList();
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "of " + EvidenceText.firstPath(paths),
                "The peers hold the same elements of " + EvidenceText.paths(paths) + SUMMARY,
                states.evidence(lists),
                NEXT));
    }

    /** Key order is not compared, but a hash that iterates over the map does depend on it. */
    private static Optional<Lead> ofKeys(HashOnlyDesync hashOnly) {
        List<AttributePath> maps = hashOnly.newlyDiffering(CosmeticStateDifferences::keyOrder);
        if (maps.isEmpty()) {
            return Optional.empty();
        }
        ComparedPassPair pair = hashOnly.pair();
        String text = pair.names() + " list the keys of " + EvidenceText.paths(maps) + " in different orders.";
        return Optional.of(new Lead(
                Lead.Strength.SUSPECTED,
                "of the keys of " + EvidenceText.firstPath(maps),
                "The peers hold the same keys of " + EvidenceText.paths(maps) + SUMMARY,
                List.of(pair.evidence(text).about(maps.getFirst()), hashOnly.evidence()),
                NEXT));
    }
}
