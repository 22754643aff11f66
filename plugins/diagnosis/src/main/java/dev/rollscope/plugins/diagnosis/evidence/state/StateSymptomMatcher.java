package dev.rollscope.plugins.diagnosis.evidence.state;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.calls.RngFieldDetector;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.AttributePathGeneralizer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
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
        return states.allAre(diff -> AttributePathGeneralizer.isUnderscored(diff.path())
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

    public static List<ClassifiedStateDifference.ExtraEntity> extraEntities(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        List<ClassifiedStateDifference.ExtraEntity> extra = states.ofType(ClassifiedStateDifference.ExtraEntity.class);
        return states.standOut(extra) && !extra.stream().allMatch(entity -> barelySurvived(inquiry, entity))
                ? extra
                : List.of();
    }

    /**
     * Whether the entity has just lost most of some amount, such as health, but kept a little. Then the other peers
     * destroyed it correctly, and the fault is in the amount. A countdown, which falls by one, does not count.
     */
    private static boolean barelySurvived(Inquiry inquiry, ClassifiedStateDifference.ExtraEntity extra) {
        return extra.agreedValue(inquiry) instanceof StructValue then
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
    private static boolean isSameEntity(
            ClassifiedStateDifference.ExtraEntity extra, StructValue then, StructValue now) {
        return !(extra.path().steps().getLast() instanceof PathStep.Index) || 2 * equalFields(now, then) >= now.size();
    }

    public static long equalFields(StructValue a, StructValue b) {
        return a.keys().stream()
                .filter(key -> Objects.equals(a.get(key), b.get(key)))
                .count();
    }

    /** Leaves out an order that another difference explains: a swap-and-pop removal, or a differing sort key. */
    public static List<ClassifiedStateDifference.Reordered> reorderings(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        List<ClassifiedStateDifference.Reordered> lists = states.ofType(ClassifiedStateDifference.Reordered.class);
        if (!states.standOut(lists)) {
            return List.of();
        }
        return lists.stream()
                .filter(list -> states.diffs().stream()
                        .filter(diff -> diff.path().startsWith(list.path()))
                        .noneMatch(
                                diff -> diff instanceof ClassifiedStateDifference.ExtraEntity || isSortKey(list, diff)))
                .toList();
    }

    private static boolean isSortKey(ClassifiedStateDifference.Reordered list, ClassifiedStateDifference diff) {
        List<PathStep> steps = diff.path().steps();
        int element = list.path().steps().size();
        if (!(diff instanceof ClassifiedStateDifference.ValueDiffers) || steps.size() < element + 2) {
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

    /**
     * Tells fixed-point numbers printed as decimals from floats. One step of a large fixed-point number can look like a
     * few ULP of a 32-bit float, but the state's small numbers use the same step, where floats would use finer ones.
     */
    private static final class FixedPointDetector {
        /** The usual steps per unit. More decimal places than these are more likely a float printed with {@code %f}. */
        private static final List<Integer> SCALES = List.of(100, 256, 1_000, 1_024, 4_096, 10_000, 65_536);

        /** How many bits of float precision must be unused in all, and how many of them one number may contribute. */
        private static final int UNUSED_BITS = 12;

        private static final int BITS_PER_NUMBER = 4;

        private FixedPointDetector() {}

        /** Whether every fraction in the first differing states is a whole number of steps, and not by chance. */
        static boolean explainsAll(Inquiry inquiry) {
            DivergentStates states = DivergentStates.of(inquiry);
            return SCALES.stream()
                    .anyMatch(scale -> states.allNumbers((a, b) -> a.approximate() != b.approximate()
                                    && isOnSteps(a.approximate(), scale)
                                    && isOnSteps(b.approximate(), scale))
                            && usesOnlySteps(requireNonNull(states.pair().stateA()), scale));
        }

        private static boolean usesOnlySteps(Value state, int scale) {
            double[] fractions = Stream.of(state)
                    .mapMultiToDouble(FixedPointDetector::eachFloat)
                    .toArray();
            // Round constants lie on the steps in any game.
            int coarser = scale / (Integer.bitCount(scale) == 1 ? 16 : 10);
            DoubleStream telling = Arrays.stream(fractions).filter(value -> !isOnSteps(value, coarser));
            return Arrays.stream(fractions).allMatch(value -> isOnSteps(value, scale))
                    && telling.distinct()
                                    .mapToInt(value -> unusedBits(value, scale))
                                    .sum()
                            >= UNUSED_BITS;
        }

        private static void eachFloat(Value value, DoubleConsumer found) {
            if (value instanceof Value.Real(double number)) {
                found.accept(number);
            } else if (value instanceof Value.Seq seq) {
                seq.items().forEach(item -> eachFloat(item, found));
            } else if (value instanceof StructValue struct) {
                IntStream.range(0, struct.size()).forEach(field -> eachFloat(struct.value(field), found));
            }
        }

        private static int unusedBits(double value, int scale) {
            return Math.clamp(Math.getExponent(1.0 / scale / Math.ulp((float) value)), 0, BITS_PER_NUMBER);
        }

        private static boolean isOnSteps(double value, int scale) {
            return Math.rint(value * scale) / scale == value;
        }
    }
}
