package dev.rollscope.ui.widget;

import dev.rollscope.analysis.trace.TraceSample;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** Formats a logged value for a table cell, a tooltip or the clipboard. */
@PluginApi
public final class ValueText {
    private static final int LIMIT = 200;

    private ValueText() {}

    public static String of(@Nullable Value value) {
        return value == null ? "absent" : JsonPrinter.brief(value, LIMIT);
    }

    public static String of(TraceSample sample) {
        return switch (sample) {
            case TraceSample.Present(Value value) -> of(value);
            case TraceSample.Absent _ -> "absent";
            case TraceSample.Damaged _ -> "damaged";
            case TraceSample.NotLogged _ -> "not logged";
        };
    }

    /** For copying: never cut, and text without its quotes. */
    public static String whole(Value value) {
        return value instanceof Value.Text(String text) ? text : JsonPrinter.brief(value, Integer.MAX_VALUE);
    }
}
