package dev.rollscope.cli;

import dev.rollscope.api.Terminal;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;

/** Prints a JSON document indented, with each inner list or object on one line if it fits. */
public final class JsonPrettyPrinter {
    private static final int WIDTH = 100;
    private static final String INDENT = "  ";

    private JsonPrettyPrinter() {}

    public static void print(Value document, Terminal terminal) {
        print("", "", document, "", terminal);
    }

    private static void print(String indent, String key, Value value, String comma, Terminal terminal) {
        switch (value) {
            case StructValue struct
            when indent.isEmpty() || isLong(value) -> {
                terminal.line(indent + key + "{");
                for (int i = 0; i < struct.size(); i++) {
                    String inner = JsonPrinter.quoted(struct.key(i)) + ": ";
                    print(indent + INDENT, inner, struct.value(i), comma(i, struct.size()), terminal);
                }
                terminal.line(indent + "}" + comma);
            }
            case Value.Seq seq
            when isLong(value) -> {
                terminal.line(indent + key + "[");
                for (int i = 0; i < seq.items().size(); i++) {
                    print(
                            indent + INDENT,
                            "",
                            seq.items().get(i),
                            comma(i, seq.items().size()),
                            terminal);
                }
                terminal.line(indent + "]" + comma);
            }
            default -> terminal.line(indent + key + JsonPrinter.text(value) + comma);
        }
    }

    private static boolean isLong(Value value) {
        return JsonPrinter.brief(value, WIDTH + 2).length() > WIDTH;
    }

    private static String comma(int position, int count) {
        return position < count - 1 ? "," : "";
    }
}
