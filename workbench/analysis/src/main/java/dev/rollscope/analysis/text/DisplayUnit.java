package dev.rollscope.analysis.text;

/** How a figure is written for people. */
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

    /** A number in words, with the symbol that suits its size. */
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

    public String text(double value) {
        return write(value).toString();
    }

    public Written write(double value) {
        return write(value, DIGITS);
    }

    /** With as many digits as it takes to tell it from another value. */
    public String textBeside(double value, double other) {
        return write(
                        value,
                        Wording.digitsToTellApart(
                                DIGITS, digits -> write(value, digits), digits -> write(other, digits)))
                .toString();
    }

    private Written write(double value, int digits) {
        return switch (this) {
            case SHARE -> new Written(Wording.amount(100 * value, digits), symbol);
            case BYTES, BYTES_PER_SECOND ->
                value >= 1e6
                        ? new Written(Wording.amount(value / 1e6, digits), "M" + symbol)
                        : value >= 1e3
                                ? new Written(Wording.amount(value / 1e3, digits), "k" + symbol)
                                : new Written(Wording.amount(value, digits), symbol);
            case FRAMES, SLOTS ->
                new Written(
                        Wording.amount(value, digits), value == 1 ? symbol.substring(0, symbol.length() - 1) : symbol);
            default -> new Written(Wording.amount(value, digits), symbol);
        };
    }
}
