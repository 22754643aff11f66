package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.text.Words;
import java.util.Locale;
import java.util.OptionalDouble;

/** Numbers as the perspective prints them. */
final class Figures {
    static final String UNKNOWN = "–";

    private Figures() {}

    static String percent(OptionalDouble share) {
        if (share.isEmpty()) {
            return UNKNOWN;
        }
        double percent = 100 * share.getAsDouble();
        return percent == 0
                ? "0%"
                : percent < 0.05 ? "<0.1%" : String.format(Locale.ROOT, percent < 9.95 ? "%.1f%%" : "%.0f%%", percent);
    }

    static String bytes(long bytes) {
        return bytes < 1_000
                ? bytes + " B"
                : bytes < 999_500 ? number(bytes / 1e3) + " kB" : number(bytes / 1e6) + " MB";
    }

    /** To three digits, or to a whole number where that has more. */
    static String number(double value) {
        return !Double.isFinite(value) ? UNKNOWN : Words.amount(value, 3);
    }
}
