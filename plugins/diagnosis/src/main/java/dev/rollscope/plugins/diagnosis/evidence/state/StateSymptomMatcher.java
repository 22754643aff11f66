package dev.rollscope.plugins.diagnosis.evidence.state;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.compare.FrameComparator;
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
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The patterns in the first differing states that point to one cause each. */
public final class StateSymptomMatcher {
    private static final int SORTED_AT_LEAST = 3;

    private StateSymptomMatcher() {}

    /** Whether the states point to a cause of their own, beside which a mere coincidence in time counts for little. */
    public static boolean anyFits(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        return states.onlyHashesDiffer()
                || onlyUnderscored(inquiry)
                || onlyUlpDrift(inquiry)
                || onlyGenerators(inquiry)
                || !reorderings(inquiry).isEmpty()
                || !extraEntities(inquiry).isEmpty();
    }

    /** An engine that leaves underscored keys out of its hash may fail to know one, which is then compared. */
    public static boolean onlyUnderscored(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        return states.allAre(diff -> AttributeKind.isUnderscored(diff.path())
                && diff.pair().b().peer().recording().format().localRule() != null);
    }

    public static boolean onlyUlpDrift(Inquiry inquiry) {
        return DivergentStates.of(inquiry)
                        .allAre(diff -> UlpDrift.of(inquiry, diff).isPresent())
                && !LogRoundingDetector.explainsAll(inquiry)
                && !FixedPointDetector.explainsAll(inquiry);
    }

    public static boolean onlyGenerators(Inquiry inquiry) {
        RngFieldDetector generators = RngFieldDetector.of(inquiry.match());
        return DivergentStates.of(inquiry).allAre(diff -> generators.cover(diff.path()))
                && !LogRoundingDetector.explainsAll(inquiry);
    }

    public static List<ClassifiedDiff.ExtraEntity> extraEntities(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        List<ClassifiedDiff.ExtraEntity> lone = states.ofType(ClassifiedDiff.ExtraEntity.class);
        return states.standOut(lone) && !lone.stream().allMatch(entity -> barelySurvived(inquiry, entity))
                ? lone
                : List.of();
    }

    /**
     * Whether it has just lost most of some amount, such as its health, and kept a little. Then the others destroyed it
     * by the rules, and the fault is in the amount. A countdown, which falls by one, is no such loss.
     */
    private static boolean barelySurvived(Inquiry inquiry, ClassifiedDiff.ExtraEntity extraEntity) {
        Value before = DesyncOnset.of(inquiry)
                .agreedState(extraEntity.pair(), inquiry.comparison())
                .map(extraEntity.path()::in)
                .orElse(null);
        return before instanceof StructValue then
                && extraEntity.entity() instanceof StructValue now
                && isSameEntity(extraEntity, then, now)
                && now.keys().stream()
                        .anyMatch(key -> then.get(key) instanceof Value.Numeric had
                                && now.get(key) instanceof Value.Numeric left
                                && left.approximate() > 0
                                && had.approximate() > 2 * left.approximate()
                                && had.approximate() - left.approximate() > 1);
    }

    /** A position in a list passes from one entity to another. */
    private static boolean isSameEntity(ClassifiedDiff.ExtraEntity extraEntity, StructValue then, StructValue now) {
        long kept = now.keys().stream()
                .filter(key -> Objects.equals(then.get(key), now.get(key)))
                .count();
        return !(extraEntity.path().steps().getLast() instanceof PathStep.Index) || 2 * kept >= now.size();
    }

    /** Leaves out an order that follows from another difference: of a removal by swapping, or of a sort key. */
    public static List<ClassifiedDiff.Reordered> reorderings(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        List<ClassifiedDiff.Reordered> lists = states.ofType(ClassifiedDiff.Reordered.class);
        if (!states.standOut(lists)) {
            return List.of();
        }
        return lists.stream()
                .filter(list -> states.diffs().stream()
                        .filter(diff -> diff.path().startsWith(list.path()))
                        .noneMatch(
                                diff -> diff instanceof ClassifiedDiff.ExtraEntity || isSortKey(inquiry, list, diff)))
                .toList();
    }

    private static boolean isSortKey(Inquiry inquiry, ClassifiedDiff.Reordered list, ClassifiedDiff diff) {
        List<PathStep> steps = diff.path().steps();
        int element = list.path().steps().size();
        if (!(diff instanceof ClassifiedDiff.ValueDiffers) || steps.size() < element + 2) {
            return false;
        }
        AttributePath field = new AttributePath(steps.subList(element + 1, steps.size()));
        FrameComparator comparator = list.pair().compare(inquiry.comparison());
        return IntStream.range(0, 2)
                .mapToObj(side -> list.path().in(requireNonNull(comparator.state(side))))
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
