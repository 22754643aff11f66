package dev.rollscope.analysis.statediff;

import dev.rollscope.model.Hash;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** What one side has in one row of a state diff. */
@PluginApi
public sealed interface StateDiffValue {
    /** A logged value, shown as JSON. */
    record Logged(Value value) implements StateDiffValue {}

    /** A value with a notation of its own, such as a hash or a row of bytes. */
    record Formatted(String text, Value value) implements StateDiffValue {
        static Formatted of(String text) {
            return new Formatted(text, new Value.Text(text));
        }
    }

    /** A few words in place of a value. */
    enum Remark implements StateDiffValue {
        /** The state lacks the attribute. */
        ABSENT("absent"),
        NOT_LOGGED("not logged"),
        DAMAGED("damaged"),
        NOT_SIMULATED("not simulated"),
        UNSETTLED("unsettled"),
        /** No hash or input. */
        NONE("–"),
        /** The whole state agrees with the others. */
        SAME("the same"),
        /** There is a state, but none to compare it with. */
        NOT_COMPARED("logged");

        private final String words;

        Remark(String words) {
            this.words = words;
        }
    }

    static StateDiffValue of(@Nullable Hash hash) {
        return hash == null ? Remark.NONE : Formatted.of(hash.text());
    }

    /** A logged value is cut to about {@code limit} characters. */
    default String text(int limit) {
        return switch (this) {
            case Logged(Value value) -> JsonPrinter.brief(value, limit);
            case Formatted(String text, Value _) -> text;
            case Remark remark -> remark.words;
        };
    }
}
