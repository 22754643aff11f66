package dev.rollscope.model.value;

import dev.rollscope.model.PluginApi;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One step of a path. */
@PluginApi
public sealed interface PathStep {

    /** The part of {@code parent} that this step names, or null if there is none. */
    @Nullable
    Value in(Value parent);

    /** The step on its own, as a tree shows it. */
    String label();

    /** An object key: {@code .hp} or {@code ["Main/P1"]}. */
    record Key(String name) implements PathStep {
        @Override
        public @Nullable Value in(Value parent) {
            return parent instanceof StructValue struct ? struct.get(name) : null;
        }

        @Override
        public String label() {
            return name;
        }
    }

    /** A list position or byte offset: {@code [3]}. */
    record Index(int position) implements PathStep {
        @Override
        public @Nullable Value in(Value parent) {
            return switch (parent) {
                case Value.Seq seq
                when position < seq.items().size() -> seq.items().get(position);
                case BytesValue bytes
                when position >= bytes.start() && position < bytes.end() -> new Value.Int(bytes.at(position));
                default -> null;
            };
        }

        @Override
        public String label() {
            return "[" + position + "]";
        }
    }

    /** The list element whose field has this value: {@code [id=7]}. */
    record Entity(String field, String id) implements PathStep {

        /** The text that identifies an element, or null if it has none. 7, 7.0 and "7" name one entity. */
        public static @Nullable String idOf(Value element, String field) {
            Value id = element instanceof StructValue struct ? struct.get(field) : null;
            return switch (id) {
                case Value.Text(String text) -> text;
                case Value.Int(long number) -> Long.toString(number);
                case Value.Real(double number)
                when number == Math.rint(number) && Math.abs(number) < 0x1p63 -> Long.toString((long) number);
                case Value.Numeric number -> JsonPrinter.text(number);
                case null, default -> null;
            };
        }

        @Override
        public @Nullable Value in(Value parent) {
            if (parent instanceof Value.Seq seq) {
                Map<String, Value> index =
                        seq.items() instanceof EntityListWithIdIndex list ? list.indexBy(field) : null;
                if (index != null) {
                    return index.get(id);
                }
                for (Value item : seq.items()) {
                    if (id.equals(idOf(item, field))) {
                        return item;
                    }
                }
            }
            return null;
        }

        @Override
        public String label() {
            return field + "=" + id;
        }
    }
}
