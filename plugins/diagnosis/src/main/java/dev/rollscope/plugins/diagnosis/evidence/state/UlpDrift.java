package dev.rollscope.plugins.diagnosis.evidence.state;

import dev.rollscope.analysis.diff.NumberComparison;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.Value;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A difference small enough to come from floating-point rounding.
 *
 * @param description such as "1 ULP"
 * @param bits the width at which that was measured, or 0 where it does not matter
 */
public record UlpDrift(String description, int bits) {
    /** In ULP per frame. A double is so precise that even its higher limit is far below any deliberate change. */
    private static final int FLOAT_LIMIT = 8;

    private static final int DOUBLE_LIMIT = 256;
    private static final int FRAMES_OF_GROWTH = 8;

    public static Optional<UlpDrift> of(Inquiry inquiry, ClassifiedStateDifference diff) {
        if (!(diff instanceof ClassifiedStateDifference.ValueDiffers values
                && values.onA() instanceof Value.Numeric a
                && values.onB() instanceof Value.Numeric b
                && (a instanceof Value.Real || b instanceof Value.Real))) {
            return Optional.empty();
        }
        double x = a.approximate();
        double y = b.approximate();
        if (Double.isNaN(x) || Double.isNaN(y)) {
            return Optional.of(new UlpDrift("a NaN", 0));
        }
        if (x == 0 && y == 0) {
            return Optional.of(new UlpDrift("the sign of a zero", 0));
        }
        boolean bothWhole = x == Math.rint(x) && y == Math.rint(y);
        if (bothWhole || !Double.isFinite(x - y)) {
            return Optional.empty();
        }
        return diff.agreedValue(inquiry) instanceof Value.Numeric before && Double.isFinite(before.approximate())
                ? measure(inquiry, a, b, before)
                : measure(inquiry, a, b, new Value.Real(0));
    }

    /** {@code before} is the attribute on the last frame that agreed, or 0. */
    private static Optional<UlpDrift> measure(Inquiry inquiry, Value.Numeric a, Value.Numeric b, Value.Numeric before) {
        boolean narrow = inquiry.match().diffSettings().singlePrecision()
                || Stream.of(a, b, before).allMatch(NumberComparison::mayBeFloat);
        double x = narrow ? (float) a.approximate() : a.approximate();
        double y = narrow ? (float) b.approximate() : b.approximate();
        long limit = (narrow ? FLOAT_LIMIT : DOUBLE_LIMIT)
                * Math.min(DivergentStates.of(inquiry).age(), FRAMES_OF_GROWTH);
        long apart = Math.abs(NumberComparison.ulpsApart(a, b, narrow).orElse(Long.MAX_VALUE));
        int bits = narrow ? Float.SIZE : Double.SIZE;
        if (apart > 0 && apart <= limit) {
            return Optional.of(new UlpDrift(apart + " ULP", bits));
        }
        // A value that has just fallen to nearly zero keeps the error that it had when it was large.
        double ulp = narrow ? Math.ulp((float) before.approximate()) : Math.ulp(before.approximate());
        return x != y && Math.abs(x - y) <= (double) limit * ulp
                ? Optional.of(new UlpDrift("a few ULP of its previous value", bits))
                : Optional.empty();
    }
}
