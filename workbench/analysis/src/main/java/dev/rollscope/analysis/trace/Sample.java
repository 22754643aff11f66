package dev.rollscope.analysis.trace;

import dev.rollscope.model.Problem;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** What one pass says of one attribute. */
public sealed interface Sample {

    /** The pass was not run, or has no state. */
    record NotLogged() implements Sample {}

    /** The state is there and lacks the attribute. */
    record Absent() implements Sample {}

    record Damaged(Problem problem) implements Sample {}

    record Present(Value value) implements Sample {}

    /** Whether the state could be looked at. */
    default boolean isKnown() {
        return this instanceof Present || this instanceof Absent;
    }

    default @Nullable Value valueOrNull() {
        return this instanceof Present(Value value) ? value : null;
    }
}
