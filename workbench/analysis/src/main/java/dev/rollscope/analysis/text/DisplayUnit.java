package dev.rollscope.analysis.text;

import dev.rollscope.model.PluginApi;

/** Formats a number with its unit, to three significant digits. */
@PluginApi
public enum DisplayUnit {
    MILLISECONDS("ms"),
    /** From 0 to 1, and written as a percentage. */
    SHARE("%"),
    PER_SECOND("/s"),
    PER_MINUTE("/min"),
    FRAMES("frames"),
    SLOTS("slots"),
    COUNT(""),
    BYTES("B"),
    BYTES_PER_SECOND("B/s"),
    FRAMES_PER_SECOND("frames/s"),
    TIMES("×");

    private static final int DIGITS = 3;

    private final String symbol;

    /** A formatted number, and the symbol that suits its size, such as "kB". */
    public record Written(String number, String symbol) {
        @Override
        public String toString() {
            return symbol.isEmpty() || "%/×".indexOf(symbol.charAt(0)) >= 0 ? number + symbol : number + " " + symbol;
        }
    }

    DisplayUnit(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }

    /** "1.25 ms". NaN gives {@link NumberFormatter#UNKNOWN}, with no unit. */
    public String text(double value) {
        return write(value).toString();
    }

    public Written write(double value) {
        return write(value, DIGITS);
    }

    /** With as many digits as it takes to tell it from another value. */
    public String textBeside(double value, double other) {
        int digits = NumberFormatter.digitsToTellApart(DIGITS, each -> write(value, each), each -> write(other, each));
        return write(value, digits).toString();
    }

    private Written write(double value, int digits) {
        boolean bytes = this == BYTES || this == BYTES_PER_SECOND;
        if (!Double.isFinite(value)) {
            return new Written(NumberFormatter.UNKNOWN, "");
        } else if (bytes && value >= 1e6) {
            return new Written(NumberFormatter.grouped(value / 1e6, digits), "M" + symbol);
        } else if (bytes && value >= 1e3) {
            return new Written(NumberFormatter.grouped(value / 1e3, digits), "k" + symbol);
        }
        boolean singular = (this == FRAMES || this == SLOTS) && value == 1;
        return new Written(
                NumberFormatter.grouped(this == SHARE ? 100 * value : value, digits),
                singular ? symbol.substring(0, symbol.length() - 1) : symbol);
    }
}
