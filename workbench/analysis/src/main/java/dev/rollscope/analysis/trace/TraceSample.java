package dev.rollscope.analysis.trace;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** The value of one attribute after one pass, or why there is none. */
@PluginApi
public sealed interface TraceSample {

    /** The log has no such pass, or no state for it. */
    record NotLogged() implements TraceSample {}

    /** The state is there and lacks the attribute. */
    record Absent() implements TraceSample {}

    record Damaged(Problem problem) implements TraceSample {}

    record Present(Value value) implements TraceSample {}

    /** Whether the state could be read. */
    default boolean isKnown() {
        return this instanceof Present || this instanceof Absent;
    }

    default @Nullable Value valueOrNull() {
        return this instanceof Present(Value value) ? value : null;
    }
}
