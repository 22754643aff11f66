package dev.rollscope.analysis.performance;

/** A figure's value, or why it has none. */
public sealed interface Amount {
    record Known(double value) implements Amount {}

    /** The log cannot give it. The advice says what to log. */
    record Missing(String advice) implements Amount {}

    /** The log shows that there was nothing to measure, as with a miss rate where nothing was guessed. */
    record Moot(String reason) implements Amount {}

    /** NaN unless it is known. */
    default double orNaN() {
        return this instanceof Known(double value) ? value : Double.NaN;
    }
}
