package dev.rollscope.analysis.diff;

import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.util.stream.IntStream;

/** The most digits that a peer prints: after the point, as {@code %.3f} limits them, and in all, as {@code %g} does. */
public record Precision(int decimals, int digits) {
    public static final Precision NONE = new Precision(0, 0);

    /** Of the fractions in a state. */
    public static Precision of(Value value) {
        return switch (value) {
            case Value.Real(double number)
            when Double.isFinite(number) && number != Math.rint(number) -> {
                BigDecimal printed = BigDecimal.valueOf(number).stripTrailingZeros();
                yield new Precision(printed.scale(), printed.precision());
            }
            case Value.Wide(BigDecimal wide) when wide.scale() > 0 -> new Precision(wide.scale(), wide.precision());
            case Value.Seq seq -> seq.items().stream().map(Precision::of).reduce(NONE, Precision::most);
            case Struct struct ->
                IntStream.range(0, struct.size())
                        .mapToObj(at -> of(struct.value(at)))
                        .reduce(NONE, Precision::most);
            default -> NONE;
        };
    }

    public Precision most(Precision other) {
        return new Precision(Math.max(decimals, other.decimals), Math.max(digits, other.digits));
    }

    /** Whether {@code brief} is {@code full}, rounded or cut to this precision. */
    public boolean explains(Value.Numeric brief, Value.Numeric full) {
        return error(brief, full) < 1;
    }

    /** How far apart they are, in units of the last digit that is printed. */
    public double error(Value.Numeric brief, Value.Numeric full) {
        BigDecimal delta = Numbers.delta(brief, full);
        if (delta == null || decimals == 0 || !(full instanceof Value.Real || full instanceof Value.Wide)) {
            return Double.POSITIVE_INFINITY;
        }
        // The states that were sampled need not have held the longest number.
        Precision most = most(of(brief));
        BigDecimal printed = BigDecimal.valueOf(brief.approximate());
        int wholeDigits = printed.signum() == 0 ? -decimals : printed.precision() - printed.scale();
        return delta.abs()
                .movePointRight(Math.clamp(most.digits - wholeDigits, 0, most.decimals))
                .doubleValue();
    }
}
