package dev.rollscope.analysis.performance.figure;

import dev.rollscope.model.PluginApi;

/** A figure's value, or why it has none. */
@PluginApi
public sealed interface FigureValue {
    record Known(double value) implements FigureValue {}

    /** The log cannot give it. The advice says what to log. */
    record Missing(String advice) implements FigureValue {}

    /** There was nothing to measure, as with a miss rate where nothing was predicted. */
    record NotApplicable(String reason) implements FigureValue {}

    /** NaN unless it is known. */
    default double orNaN() {
        return this instanceof Known(double value) ? value : Double.NaN;
    }
}
