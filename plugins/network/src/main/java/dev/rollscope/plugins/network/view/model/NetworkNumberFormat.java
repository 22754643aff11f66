package dev.rollscope.plugins.network.view.model;

import dev.rollscope.analysis.text.NumberFormatter;
import java.util.Locale;
import java.util.OptionalDouble;

/** Numbers as the perspective prints them. */
public final class NetworkNumberFormat {
    public static final String UNKNOWN = "–";

    private NetworkNumberFormat() {}

    public static String percent(OptionalDouble share) {
        if (share.isEmpty()) {
            return UNKNOWN;
        }
        double percent = 100 * share.getAsDouble();
        return percent == 0
                ? "0%"
                : percent < 0.05 ? "<0.1%" : String.format(Locale.ROOT, percent < 9.95 ? "%.1f%%" : "%.0f%%", percent);
    }

    public static String bytes(long bytes) {
        return bytes < 1_000
                ? bytes + " B"
                : bytes < 999_500 ? number(bytes / 1e3) + " kB" : number(bytes / 1e6) + " MB";
    }

    /** To three digits, or to a whole number where that has more. */
    public static String number(double value) {
        return !Double.isFinite(value) ? UNKNOWN : NumberFormatter.grouped(value, 3);
    }
}
