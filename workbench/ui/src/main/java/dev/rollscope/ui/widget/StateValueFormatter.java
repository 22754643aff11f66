package dev.rollscope.ui.widget;

import dev.rollscope.analysis.trace.AttributeSample;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** Formats a logged value for a table cell, a tooltip or the clipboard. */
@PluginApi
public final class StateValueFormatter {
    private static final int LIMIT = 200;

    private StateValueFormatter() {}

    public static String of(@Nullable Value value) {
        return value == null ? "absent" : JsonPrinter.brief(value, LIMIT);
    }

    public static String of(AttributeSample sample) {
        return switch (sample) {
            case AttributeSample.Present(Value value) -> of(value);
            case AttributeSample.Absent _ -> "absent";
            case AttributeSample.Damaged _ -> "damaged";
            case AttributeSample.NotLogged _ -> "not logged";
        };
    }

    /** For copying: never cut, and text without its quotes. */
    public static String whole(Value value) {
        return value instanceof Value.Text(String text) ? text : JsonPrinter.brief(value, Integer.MAX_VALUE);
    }
}
