package dev.rollscope.plugins.diagnosis.evidence.state;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/**
 * Tells fixed-point numbers printed as decimals from floats. One step of a large fixed-point number can look like a few
 * ULP of a 32-bit float, but the state's small numbers use the same step, where floats would use finer ones.
 */
final class FixedPointDetector {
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
                .filter(scale -> states.allAre(diff -> diff instanceof ClassifiedDiff.ValueDiffers values
                        && values.onA() instanceof Value.Numeric a
                        && values.onB() instanceof Value.Numeric b
                        && a.approximate() != b.approximate()
                        && isOnSteps(a.approximate(), scale)
                        && isOnSteps(b.approximate(), scale)))
                .anyMatch(scale -> usesOnlySteps(requireNonNull(states.pair().stateA()), scale));
    }

    private static boolean usesOnlySteps(Value state, int scale) {
        double[] fractions =
                Stream.of(state).mapMultiToDouble(FixedPointDetector::eachFloat).toArray();
        // Round constants lie on the steps in any game.
        int coarser = scale / (Integer.bitCount(scale) == 1 ? 16 : 10);
        return Arrays.stream(fractions).allMatch(value -> isOnSteps(value, scale))
                && Arrays.stream(fractions)
                                .filter(value -> !isOnSteps(value, coarser))
                                .distinct()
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
            for (int field = 0; field < struct.size(); field++) {
                eachFloat(struct.value(field), found);
            }
        }
    }

    private static int unusedBits(double value, int scale) {
        return Math.clamp(Math.getExponent(1.0 / scale / Math.ulp((float) value)), 0, BITS_PER_NUMBER);
    }

    private static boolean isOnSteps(double value, int scale) {
        return Math.rint(value * scale) / scale == value;
    }
}
