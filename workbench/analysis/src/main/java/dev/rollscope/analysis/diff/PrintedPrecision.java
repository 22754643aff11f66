package dev.rollscope.analysis.diff;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.util.stream.IntStream;

/**
 * The most digits that a peer prints.
 *
 * @param decimals after the point, as {@code %.3f} limits them
 * @param digits in all, as {@code %g} limits them
 */
@PluginApi
public record PrintedPrecision(int decimals, int digits) {
    public static final PrintedPrecision NONE = new PrintedPrecision(0, 0);

    /** The highest precision among a value's numbers that are not whole. */
    public static PrintedPrecision of(Value value) {
        return switch (value) {
            case Value.Real(double number)
            when Double.isFinite(number) && number != Math.rint(number) -> {
                BigDecimal printed = BigDecimal.valueOf(number).stripTrailingZeros();
                yield new PrintedPrecision(printed.scale(), printed.precision());
            }
            case Value.Wide(BigDecimal wide)
            when wide.scale() > 0 -> new PrintedPrecision(wide.scale(), wide.precision());
            case Value.Seq seq -> seq.items().stream().map(PrintedPrecision::of).reduce(NONE, PrintedPrecision::max);
            case StructValue struct ->
                IntStream.range(0, struct.size())
                        .mapToObj(at -> of(struct.value(at)))
                        .reduce(NONE, PrintedPrecision::max);
            default -> NONE;
        };
    }

    public PrintedPrecision max(PrintedPrecision other) {
        return new PrintedPrecision(Math.max(decimals, other.decimals), Math.max(digits, other.digits));
    }

    /** Whether {@code brief} is {@code full}, rounded or cut to this precision. */
    public boolean explains(Value.Numeric brief, Value.Numeric full) {
        return error(brief, full) < 1;
    }

    /** How far apart they are, in units of the last digit that is printed. */
    public double error(Value.Numeric brief, Value.Numeric full) {
        BigDecimal delta = NumberComparison.delta(brief, full);
        if (delta == null || decimals == 0 || !(full instanceof Value.Real || full instanceof Value.Wide)) {
            return Double.POSITIVE_INFINITY;
        }
        // This number may be longer than any in the sampled states.
        PrintedPrecision longest = max(of(brief));
        BigDecimal printed = BigDecimal.valueOf(brief.approximate());
        int wholeDigits = printed.signum() == 0 ? -decimals : printed.precision() - printed.scale();
        return delta.abs()
                .movePointRight(Math.clamp(longest.digits - wholeDigits, 0, longest.decimals))
                .doubleValue();
    }
}
