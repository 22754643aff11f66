package dev.rollscope.plugins.diagnosis.evidence.state;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.AttributeKind;
import dev.rollscope.plugins.diagnosis.evidence.DesyncOnset;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Recognises the patterns in the first differing states that each point to one cause. */
public final class StateSymptomMatcher {
    private static final int SORTED_AT_LEAST = 3;

    private StateSymptomMatcher() {}

    /** Whether the states point to some cause. If so, evidence from timing alone counts for little. */
    public static boolean anyFits(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        return states.onlyHashesDiffer()
                || onlyUnderscored(inquiry)
                || onlyUlpDrift(inquiry)
                || onlyGenerators(inquiry)
                || !reorderings(inquiry).isEmpty()
                || !extraEntities(inquiry).isEmpty();
    }

    /** An engine that leaves underscored keys out of its hash may fail to recognise one, and hash it after all. */
    public static boolean onlyUnderscored(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        return states.allAre(diff -> AttributeKind.isUnderscored(diff.path())
                && diff.pair().peerB().recording().format().localRule() != null);
    }

    public static boolean onlyUlpDrift(Inquiry inquiry) {
        return DivergentStates.of(inquiry)
                        .allAre(diff -> UlpDrift.of(inquiry, diff).isPresent())
                && !LogRoundingDetector.explainsAll(inquiry)
                && !FixedPointDetector.explainsAll(inquiry);
    }

    public static boolean onlyGenerators(Inquiry inquiry) {
        RngFieldDetector generators = RngFieldDetector.of(inquiry.match());
        return DivergentStates.of(inquiry).allAre(diff -> generators.covers(diff.path()))
                && !LogRoundingDetector.explainsAll(inquiry);
    }

    public static List<ClassifiedDiff.ExtraEntity> extraEntities(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        List<ClassifiedDiff.ExtraEntity> extra = states.ofType(ClassifiedDiff.ExtraEntity.class);
        return states.standOut(extra) && !extra.stream().allMatch(entity -> barelySurvived(inquiry, entity))
                ? extra
                : List.of();
    }

    /**
     * Whether the entity has just lost most of some amount, such as health, but kept a little. Then the other peers
     * destroyed it correctly, and the fault is in the amount. A countdown, which falls by one, does not count.
     */
    private static boolean barelySurvived(Inquiry inquiry, ClassifiedDiff.ExtraEntity extra) {
        Value before = DesyncOnset.of(inquiry)
                .agreedState(extra.pair())
                .map(extra.path()::in)
                .orElse(null);
        return before instanceof StructValue then
                && extra.entity() instanceof StructValue now
                && isSameEntity(extra, then, now)
                && now.keys().stream()
                        .anyMatch(key -> then.get(key) instanceof Value.Numeric had
                                && now.get(key) instanceof Value.Numeric left
                                && left.approximate() > 0
                                && had.approximate() > 2 * left.approximate()
                                && had.approximate() - left.approximate() > 1);
    }

    /** The same index in a list may hold a different entity on the next frame. */
    private static boolean isSameEntity(ClassifiedDiff.ExtraEntity extra, StructValue then, StructValue now) {
        long kept = now.keys().stream()
                .filter(key -> Objects.equals(then.get(key), now.get(key)))
                .count();
        return !(extra.path().steps().getLast() instanceof PathStep.Index) || 2 * kept >= now.size();
    }

    /** Leaves out an order that another difference explains: a swap-and-pop removal, or a differing sort key. */
    public static List<ClassifiedDiff.Reordered> reorderings(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        List<ClassifiedDiff.Reordered> lists = states.ofType(ClassifiedDiff.Reordered.class);
        if (!states.standOut(lists)) {
            return List.of();
        }
        return lists.stream()
                .filter(list -> states.diffs().stream()
                        .filter(diff -> diff.path().startsWith(list.path()))
                        .noneMatch(diff -> diff instanceof ClassifiedDiff.ExtraEntity || isSortKey(list, diff)))
                .toList();
    }

    private static boolean isSortKey(ClassifiedDiff.Reordered list, ClassifiedDiff diff) {
        List<PathStep> steps = diff.path().steps();
        int element = list.path().steps().size();
        if (!(diff instanceof ClassifiedDiff.ValueDiffers) || steps.size() < element + 2) {
            return false;
        }
        AttributePath field = new AttributePath(steps.subList(element + 1, steps.size()));
        return Stream.of(list.pair().stateA(), list.pair().stateB())
                .map(state -> list.path().in(requireNonNull(state)))
                .allMatch(value -> value instanceof Value.Seq seq && isSorted(seq.items(), field));
    }

    private static boolean isSorted(List<Value> items, AttributePath field) {
        List<Double> keys = items.stream()
                .flatMap(item ->
                        field.in(item) instanceof Value.Numeric key ? Stream.of(key.approximate()) : Stream.empty())
                .toList();
        List<Double> sorted = keys.stream().sorted().toList();
        return keys.size() == items.size()
                && new HashSet<>(keys).size() >= SORTED_AT_LEAST
                && (keys.equals(sorted) || keys.equals(sorted.reversed()));
    }
}
