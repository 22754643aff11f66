package dev.rollscope.plugins.diagnosis.signs;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.diff.Numbers;
import dev.rollscope.analysis.diff.Precision;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells when the first differences were made in writing the logs, by one that holds fewer digits than another. */
public final class Rounding {
    private static final double EXACT_IN_A_DOUBLE = 0x1p53;

    private Rounding() {}

    /** Never where the game's own hashes differ, since they do not pass through the printing. */
    public static boolean explainsAll(Inquiry inquiry) {
        FirstStates states = FirstStates.of(inquiry);
        if (states.changes().isEmpty() || inquiry.comparison().hashFrame().isPresent()) {
            return false;
        }
        // One value such as 1.5 against 1.5000001 is what drift looks like, unless the logs never agreed.
        boolean mayBePrinting =
                states.changes().size() > 1 || Split.of(inquiry).lastAgreed().isEmpty();
        return states.allAre(change ->
                        change instanceof Change.Altered altered && isThroughDouble(altered.onA(), altered.onB()))
                || (mayBePrinting && (printsShort(inquiry, states, 0) || printsShort(inquiry, states, 1)));
    }

    /** Whether two integers are too wide for a double, and one is what a double makes of the other. */
    public static boolean isThroughDouble(@Nullable Value a, @Nullable Value b) {
        return a instanceof Value.Numeric x
                && b instanceof Value.Numeric y
                && Double.isFinite(x.approximate())
                && Math.abs(x.approximate()) >= EXACT_IN_A_DOUBLE
                && x.approximate() == y.approximate()
                && (Numbers.isDouble(x) || Numbers.isDouble(y));
    }

    private static boolean printsShort(Inquiry inquiry, FirstStates states, int side) {
        int digits = Precision.of(requireNonNull(states.changes()
                        .getFirst()
                        .pair()
                        .contrast(inquiry.comparison())
                        .state(side)))
                .digits();
        return states.allAre(change -> change instanceof Change.Altered altered
                && altered.onA() instanceof Value.Numeric a
                && altered.onB() instanceof Value.Numeric b
                && (side == 0 ? isCutFrom(a, b, digits) : isCutFrom(b, a, digits)));
    }

    private static boolean isCutFrom(Value.Numeric brief, Value.Numeric full, int longestBrief) {
        if (Precision.of(full).digits() <= longestBrief || !Double.isFinite(brief.approximate())) {
            return false;
        }
        BigDecimal printed = BigDecimal.valueOf(brief.approximate());
        BigDecimal error = requireNonNull(Numbers.delta(brief, full)).abs();
        return error.add(error).compareTo(printed.ulp()) <= 0;
    }

    /** Every number in a state. */
    static Stream<Value.Numeric> numbers(Value state) {
        return Stream.of(state).mapMulti(Rounding::eachNumber);
    }

    private static void eachNumber(Value value, Consumer<Value.Numeric> found) {
        if (value instanceof Value.Numeric number) {
            found.accept(number);
        } else if (value instanceof Value.Seq seq) {
            seq.items().forEach(item -> eachNumber(item, found));
        } else if (value instanceof Struct struct) {
            for (int field = 0; field < struct.size(); field++) {
                eachNumber(struct.value(field), found);
            }
        }
    }
}
