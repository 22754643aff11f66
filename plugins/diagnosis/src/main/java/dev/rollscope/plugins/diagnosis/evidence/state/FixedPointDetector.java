package dev.rollscope.plugins.diagnosis.evidence.state;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import java.util.List;

/**
 * Tells fixed point that is printed as decimals from floats. One step of a large fixed-point number is as small as a
 * few last bits of a 32-bit float, but the small numbers beside it keep to the same steps, where floats have finer ones.
 */
final class FixedPointDetector {
    /** The usual numbers of steps in 1. More decimal places are what {@code %f} makes of a float. */
    private static final List<Integer> SCALES = List.of(100, 256, 1_000, 1_024, 4_096, 10_000, 65_536);

    /** How many bits that floats would have used must lie unused, and how many one number may count for. */
    private static final int UNUSED_BITS = 12;

    private static final int BITS_OF_ONE = 4;

    private FixedPointDetector() {}

    /** Whether every fraction in the first differing states is a whole number of steps, and not by chance. */
    static boolean explainsAll(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        return SCALES.stream()
                .filter(scale -> states.allAre(diff -> diff instanceof ClassifiedDiff.ValueDiffers valueDiffers
                        && valueDiffers.onA() instanceof Value.Numeric a
                        && valueDiffers.onB() instanceof Value.Numeric b
                        && a.approximate() != b.approximate()
                        && isOnSteps(a.approximate(), scale)
                        && isOnSteps(b.approximate(), scale)))
                .anyMatch(scale -> keepsTo(
                        requireNonNull(states.pairs()
                                .getFirst()
                                .compare(inquiry.comparison())
                                .state(0)),
                        scale));
    }

    private static boolean keepsTo(Value state, int scale) {
        double[] fractions = LogRoundingDetector.numbers(state)
                .filter(Value.Real.class::isInstance)
                .mapToDouble(Value.Numeric::approximate)
                .toArray();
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

    private static int unusedBits(double value, int scale) {
        return Math.clamp(Math.getExponent(1.0 / scale / Math.ulp((float) value)), 0, BITS_OF_ONE);
    }

    private static boolean isOnSteps(double value, int scale) {
        return Math.rint(value * scale) / scale == value;
    }
}
