package dev.rollscope.cli;

import dev.rollscope.api.Terminal;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.List;

/** Prints a JSON document indented, with each inner list or object on one line if it fits. */
@PluginApi
public final class JsonPrettyPrinter {
    private static final int WIDTH = 100;
    private static final String INDENT = "  ";

    private JsonPrettyPrinter() {}

    public static void print(Value document, Terminal terminal) {
        print("", "", document, "", terminal);
    }

    private static void print(String indent, String key, Value value, String comma, Terminal terminal) {
        if (value instanceof StructValue struct && (indent.isEmpty() || isLong(value))) {
            terminal.line(indent + key + "{");
            for (int i = 0; i < struct.size(); i++) {
                String inner = JsonPrinter.quoted(struct.key(i)) + ": ";
                print(indent + INDENT, inner, struct.value(i), i < struct.size() - 1 ? "," : "", terminal);
            }
            terminal.line(indent + "}" + comma);
        } else if (value instanceof Value.Seq(List<Value> items, ListAlignment _) && isLong(value)) {
            terminal.line(indent + key + "[");
            for (int i = 0; i < items.size(); i++) {
                print(indent + INDENT, "", items.get(i), i < items.size() - 1 ? "," : "", terminal);
            }
            terminal.line(indent + "]" + comma);
        } else {
            terminal.line(indent + key + JsonPrinter.text(value) + comma);
        }
    }

    private static boolean isLong(Value value) {
        return JsonPrinter.brief(value, WIDTH + 2).length() > WIDTH;
    }
}
