package dev.rollscope.analysis.trace;

import dev.rollscope.model.Problem;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** What one pass says of one attribute. */
public sealed interface TraceSample {

    /** The pass was not run, or has no state. */
    record NotLogged() implements TraceSample {}

    /** The state is there and lacks the attribute. */
    record Absent() implements TraceSample {}

    record Damaged(Problem problem) implements TraceSample {}

    record Present(Value value) implements TraceSample {}

    /** Whether the state could be looked at. */
    default boolean isKnown() {
        return this instanceof Present || this instanceof Absent;
    }

    default @Nullable Value valueOrNull() {
        return this instanceof Present(Value value) ? value : null;
    }
}
