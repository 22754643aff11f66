package dev.rollscope.plugins.diagnosis.evidence.state;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.diff.NumberComparison;
import dev.rollscope.analysis.diff.PrintedPrecision;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.DesyncOnset;
import java.math.BigDecimal;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells when the first differences were made in writing the logs, by one that holds fewer digits than another. */
public final class LogRoundingDetector {
    private static final double EXACT_IN_A_DOUBLE = 0x1p53;

    private LogRoundingDetector() {}

    /** Never where the game's own hashes differ, since they do not pass through the printing. */
    public static boolean explainsAll(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        if (states.diffs().isEmpty() || inquiry.comparison().hashFrame().isPresent()) {
            return false;
        }
        // One value such as 1.5 against 1.5000001 is what drift looks like, unless the logs never agreed.
        boolean mayBePrinting = states.diffs().size() > 1
                || DesyncOnset.of(inquiry).lastAgreed().isEmpty();
        return states.allAre(diff -> diff instanceof ClassifiedDiff.ValueDiffers valueDiffers
                        && isRoundedToDouble(valueDiffers.onA(), valueDiffers.onB()))
                || (mayBePrinting && (printsFewerDigits(inquiry, states, 0) || printsFewerDigits(inquiry, states, 1)));
    }

    /** Whether two integers are too wide for a double, and one is what a double makes of the other. */
    public static boolean isRoundedToDouble(@Nullable Value a, @Nullable Value b) {
        return a instanceof Value.Numeric x
                && b instanceof Value.Numeric y
                && Double.isFinite(x.approximate())
                && Math.abs(x.approximate()) >= EXACT_IN_A_DOUBLE
                && x.approximate() == y.approximate()
                && (NumberComparison.isDouble(x) || NumberComparison.isDouble(y));
    }

    private static boolean printsFewerDigits(Inquiry inquiry, DivergentStates states, int side) {
        int digits = PrintedPrecision.of(requireNonNull(states.diffs()
                        .getFirst()
                        .pair()
                        .compare(inquiry.comparison())
                        .state(side)))
                .digits();
        return states.allAre(diff -> diff instanceof ClassifiedDiff.ValueDiffers valueDiffers
                && valueDiffers.onA() instanceof Value.Numeric a
                && valueDiffers.onB() instanceof Value.Numeric b
                && (side == 0 ? isRoundedFrom(a, b, digits) : isRoundedFrom(b, a, digits)));
    }

    private static boolean isRoundedFrom(Value.Numeric brief, Value.Numeric full, int longestBrief) {
        if (PrintedPrecision.of(full).digits() <= longestBrief || !Double.isFinite(brief.approximate())) {
            return false;
        }
        BigDecimal printed = BigDecimal.valueOf(brief.approximate());
        BigDecimal error = requireNonNull(NumberComparison.delta(brief, full)).abs();
        return error.add(error).compareTo(printed.ulp()) <= 0;
    }

    /** Every number in a state. */
    static Stream<Value.Numeric> numbers(Value state) {
        return Stream.of(state).mapMulti(LogRoundingDetector::eachNumber);
    }

    private static void eachNumber(Value value, Consumer<Value.Numeric> found) {
        if (value instanceof Value.Numeric number) {
            found.accept(number);
        } else if (value instanceof Value.Seq seq) {
            seq.items().forEach(item -> eachNumber(item, found));
        } else if (value instanceof StructValue struct) {
            for (int field = 0; field < struct.size(); field++) {
                eachNumber(struct.value(field), found);
            }
        }
    }
}
