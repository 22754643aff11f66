package dev.rollscope.plugins.diagnosis.signs;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The patterns in the first differing states that point to one cause each. */
public final class Signatures {
    private static final int SORTED_AT_LEAST = 3;

    private Signatures() {}

    /** Whether the states point to a cause of their own, beside which a mere coincidence in time counts for little. */
    public static boolean anyFits(Inquiry inquiry) {
        FirstStates states = FirstStates.of(inquiry);
        return states.onlyHashesDiffer()
                || onlyUnderscored(inquiry)
                || onlyLastBits(inquiry)
                || onlyGenerators(inquiry)
                || !reorderings(inquiry).isEmpty()
                || !loneEntities(inquiry).isEmpty();
    }

    /** An engine that leaves underscored keys out of its hash may fail to know one, which is then compared. */
    public static boolean onlyUnderscored(Inquiry inquiry) {
        FirstStates states = FirstStates.of(inquiry);
        return states.allAre(change -> Kinds.isUnderscored(change.path())
                && change.pair().b().peer().recording().format().localRule() != null);
    }

    public static boolean onlyLastBits(Inquiry inquiry) {
        return FirstStates.of(inquiry)
                        .allAre(change -> Drift.of(inquiry, change).isPresent())
                && !Rounding.explainsAll(inquiry)
                && !FixedPoint.explainsAll(inquiry);
    }

    public static boolean onlyGenerators(Inquiry inquiry) {
        Generators generators = Generators.of(inquiry.match());
        return FirstStates.of(inquiry).allAre(change -> generators.cover(change.path()))
                && !Rounding.explainsAll(inquiry);
    }

    public static List<Change.Lone> loneEntities(Inquiry inquiry) {
        FirstStates states = FirstStates.of(inquiry);
        List<Change.Lone> lone = states.ofType(Change.Lone.class);
        return states.standOut(lone) && !lone.stream().allMatch(entity -> barelySurvived(inquiry, entity))
                ? lone
                : List.of();
    }

    /**
     * Whether it has just lost most of some amount, such as its health, and kept a little. Then the others destroyed it
     * by the rules, and the fault is in the amount. A countdown, which falls by one, is no such loss.
     */
    private static boolean barelySurvived(Inquiry inquiry, Change.Lone lone) {
        Value before = Split.of(inquiry)
                .agreedState(lone.pair(), inquiry.comparison())
                .map(lone.path()::in)
                .orElse(null);
        return before instanceof Struct then
                && lone.entity() instanceof Struct now
                && isSameEntity(lone, then, now)
                && now.keys().stream()
                        .anyMatch(key -> then.get(key) instanceof Value.Numeric had
                                && now.get(key) instanceof Value.Numeric left
                                && left.approximate() > 0
                                && had.approximate() > 2 * left.approximate()
                                && had.approximate() - left.approximate() > 1);
    }

    /** A position in a list passes from one entity to another. */
    private static boolean isSameEntity(Change.Lone lone, Struct then, Struct now) {
        long kept = now.keys().stream()
                .filter(key -> Objects.equals(then.get(key), now.get(key)))
                .count();
        return !(lone.path().steps().getLast() instanceof Step.Index) || 2 * kept >= now.size();
    }

    /** Leaves out an order that follows from another difference: of a removal by swapping, or of a sort key. */
    public static List<Change.Reordered> reorderings(Inquiry inquiry) {
        FirstStates states = FirstStates.of(inquiry);
        List<Change.Reordered> lists = states.ofType(Change.Reordered.class);
        if (!states.standOut(lists)) {
            return List.of();
        }
        return lists.stream()
                .filter(list -> states.changes().stream()
                        .filter(change -> change.path().startsWith(list.path()))
                        .noneMatch(change -> change instanceof Change.Lone || isSortKey(inquiry, list, change)))
                .toList();
    }

    private static boolean isSortKey(Inquiry inquiry, Change.Reordered list, Change change) {
        List<Step> steps = change.path().steps();
        int element = list.path().steps().size();
        if (!(change instanceof Change.Altered) || steps.size() < element + 2) {
            return false;
        }
        AttributePath field = new AttributePath(steps.subList(element + 1, steps.size()));
        Contrast contrast = list.pair().contrast(inquiry.comparison());
        return IntStream.range(0, 2)
                .mapToObj(side -> list.path().in(requireNonNull(contrast.state(side))))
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
