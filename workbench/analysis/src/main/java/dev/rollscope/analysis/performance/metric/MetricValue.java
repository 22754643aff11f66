package dev.rollscope.analysis.performance.metric;

/** A figure's value, or why it has none. */
public sealed interface MetricValue {
    record Known(double value) implements MetricValue {}

    /** The log cannot give it. The advice says what to log. */
    record Missing(String advice) implements MetricValue {}

    /** There was nothing to measure, as with a miss rate where nothing was predicted. */
    record NotApplicable(String reason) implements MetricValue {}

    /** NaN unless it is known. */
    default double orNaN() {
        return this instanceof Known(double value) ? value : Double.NaN;
    }
}
