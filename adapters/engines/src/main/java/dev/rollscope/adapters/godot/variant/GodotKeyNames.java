package dev.rollscope.adapters.godot.variant;

import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Set;
import java.util.StringJoiner;

/** Names for Dictionary keys that are not text: {@code 7}, {@code true}, {@code Vector2i(3, 4)}. */
final class GodotKeyNames {
    private GodotKeyNames() {}

    static String of(GodotVariantType type, Value key) {
        return switch (type) {
            case NULL, BOOL, INT, FLOAT -> JsonPrinter.text(key);
            case DICTIONARY, ARRAY -> type.engineName() + "(" + JsonPrinter.text(key) + ")";
            default -> type.engineName() + "(" + arguments(key) + ")";
        };
    }

    /** Adds the type to a name that another key of the same Dictionary has: {@code 7 (int)} beside the text 7. */
    static String distinct(String name, GodotVariantType type, Set<String> taken) {
        if (taken.add(name)) {
            return name;
        }
        String typed = name + " (" + type.engineName() + ")";
        String candidate = typed;
        for (int number = taken.size(); !taken.add(candidate); number++) {
            candidate = typed + " " + number;
        }
        return candidate;
    }

    private static String arguments(Value key) {
        if (!(key instanceof StructValue parts)) {
            return key instanceof Value.Text(String text) ? text : JsonPrinter.text(key);
        }
        StringJoiner joined = new StringJoiner(", ");
        for (int i = 0; i < parts.size(); i++) {
            joined.add(arguments(parts.value(i)));
        }
        return joined.toString();
    }
}
