package dev.rollscope.ui.widget;

import dev.rollscope.analysis.trace.Sample;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** Values as the views show them. */
public final class ValueText {
    private static final int LIMIT = 200;

    private ValueText() {}

    public static String of(@Nullable Value value) {
        return value == null ? "absent" : Json.brief(value, LIMIT);
    }

    public static String of(Sample sample) {
        return switch (sample) {
            case Sample.Present(Value value) -> of(value);
            case Sample.Absent _ -> "absent";
            case Sample.Damaged _ -> "damaged";
            case Sample.NotLogged _ -> "not logged";
        };
    }

    /** For copying: never cut, and text without its quotes. */
    public static String whole(Value value) {
        return value instanceof Value.Text(String text) ? text : Json.brief(value, Integer.MAX_VALUE);
    }
}
