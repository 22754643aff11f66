package dev.rollscope.plugins.diagnosis.evidence.state;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.diff.NumberComparison;
import dev.rollscope.analysis.diff.PrintedPrecision;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import java.math.BigDecimal;

/** Detects first differences that arise only because one log prints fewer digits than another. */
public final class LogRoundingDetector {
    private static final double EXACT_IN_A_DOUBLE = 0x1p53;

    private LogRoundingDetector() {}

    /** False if the game's own hashes differ, since printing does not affect those. */
    public static boolean explainsAll(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        if (states.diffs().isEmpty() || inquiry.comparison().hashFrame().isPresent()) {
            return false;
        }
        // One value such as 1.5 against 1.5000001 is what drift looks like, unless the logs never agreed.
        boolean mayBePrinting = states.diffs().size() > 1
                || PeerSidesAtDivergence.of(inquiry).lastAgreed().isEmpty();
        return states.allNumbers(LogRoundingDetector::isRoundedToDouble)
                || (mayBePrinting && (printsFewerDigits(states, 0) || printsFewerDigits(states, 1)));
    }

    /** Whether two integers are too wide for a double, and one is the other rounded to a double. */
    public static boolean isRoundedToDouble(Value a, Value b) {
        return a instanceof Value.Numeric x
                && b instanceof Value.Numeric y
                && Double.isFinite(x.approximate())
                && Math.abs(x.approximate()) >= EXACT_IN_A_DOUBLE
                && x.approximate() == y.approximate()
                && (NumberComparison.isDouble(x) || NumberComparison.isDouble(y));
    }

    private static boolean printsFewerDigits(DivergentStates states, int side) {
        Value state = states.diffs().getFirst().pair().comparator().state(side);
        int digits = PrintedPrecision.of(requireNonNull(state)).digits();
        return states.allNumbers((a, b) -> side == 0 ? isRoundedFrom(a, b, digits) : isRoundedFrom(b, a, digits));
    }

    private static boolean isRoundedFrom(Value.Numeric brief, Value.Numeric full, int longestBrief) {
        if (PrintedPrecision.of(full).digits() <= longestBrief || !Double.isFinite(brief.approximate())) {
            return false;
        }
        BigDecimal printed = BigDecimal.valueOf(brief.approximate());
        BigDecimal error = requireNonNull(NumberComparison.delta(brief, full)).abs();
        return error.add(error).compareTo(printed.ulp()) <= 0;
    }
}
