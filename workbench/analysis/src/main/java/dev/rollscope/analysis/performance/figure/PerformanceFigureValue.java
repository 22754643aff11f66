package dev.rollscope.analysis.performance.figure;

import dev.rollscope.model.PluginApi;

/** A figure's value, or why it has none. */
@PluginApi
public sealed interface PerformanceFigureValue {
    record Known(double value) implements PerformanceFigureValue {}

    /** The log cannot give it. The advice says what to log. */
    record Missing(String advice) implements PerformanceFigureValue {}

    /** There was nothing to measure, as with a miss rate where nothing was predicted. */
    record NotApplicable(String reason) implements PerformanceFigureValue {}

    /** NaN unless it is known. */
    default double orNaN() {
        return this instanceof Known(double value) ? value : Double.NaN;
    }
}
