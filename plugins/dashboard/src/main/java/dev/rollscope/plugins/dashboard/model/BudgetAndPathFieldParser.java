package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.session.io.UserException;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.OptionalDouble;

/** Reads the paths and budget limits that the user types into fields. */
public final class BudgetAndPathFieldParser {
    private BudgetAndPathFieldParser() {}

    public static Path path(String text) throws UserException {
        if (text.isBlank()) {
            throw new UserException("Enter a path first.");
        }
        try {
            return Path.of(text.strip());
        } catch (InvalidPathException e) {
            throw new UserException("That is not a valid path: " + e.getReason() + ".");
        }
    }

    /** Empty for a blank field. A share is typed as a percentage. */
    public static OptionalDouble limit(PerformanceFigure figure, String text) throws UserException {
        if (text.isBlank()) {
            return OptionalDouble.empty();
        }
        boolean share = figure.unit() == DisplayUnit.SHARE;
        double limit = text.strip().matches("[0-9]*\\.?[0-9]+")
                ? new BigDecimal(text.strip()).movePointLeft(share ? 2 : 0).doubleValue()
                : Double.NaN;
        if (PerformanceBudget.whyInvalid(figure, limit).isPresent()) {
            throw new UserException(figure.title() + " takes "
                    + (share ? "a percentage from 0 to 100." : "a number such as 4 or 2.5."));
        }
        return OptionalDouble.of(limit);
    }

    /** The text that {@link #limit} reads as this limit. */
    public static String limitText(PerformanceFigure figure, double limit) {
        int shift = figure.unit() == DisplayUnit.SHARE ? 2 : 0;
        return BigDecimal.valueOf(limit)
                .movePointRight(shift)
                .stripTrailingZeros()
                .toPlainString();
    }
}
