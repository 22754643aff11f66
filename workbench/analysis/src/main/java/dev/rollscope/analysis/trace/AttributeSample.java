package dev.rollscope.analysis.trace;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** The value of one attribute after one pass, or why there is none. */
@PluginApi
public sealed interface AttributeSample {

    /** The log has no such pass, or no state for it. */
    record NotLogged() implements AttributeSample {}

    /** The state is there and lacks the attribute. */
    record Absent() implements AttributeSample {}

    record Damaged(Problem problem) implements AttributeSample {}

    record Present(Value value) implements AttributeSample {}

    /** Whether the state could be read. */
    default boolean isKnown() {
        return this instanceof Present || this instanceof Absent;
    }

    default @Nullable Value valueOrNull() {
        return this instanceof Present(Value value) ? value : null;
    }
}
