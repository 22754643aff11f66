package dev.rollscope.adapters.openra;

import dev.rollscope.adapters.support.Scalars;
import dev.rollscope.adapters.support.dump.Field;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The orders of a report's frame, by client. Their keys vary with the release. */
final class Orders {
    private static final Pattern FIRST = Pattern.compile("ClientId: (-?[0-9]+) (.*)");

    private final Map<String, List<List<Field>>> byClient = new HashMap<>();
    private List<Field> order = new ArrayList<>();

    void line(String text) {
        Matcher first = FIRST.matcher(text);
        if (first.matches()) {
            order = new ArrayList<>();
            byClient.computeIfAbsent(first.group(1), _ -> new ArrayList<>()).add(order);
        }
        String[] parts = (first.matches() ? first.group(2) : text).split(":", 2);
        if (parts.length == 2) {
            order.add(new Field(parts[0], Scalars.of(parts[1].strip().replaceAll("^\"|\"?\\.?$", ""))));
        }
    }

    Set<String> clients() {
        return byClient.keySet();
    }

    Value of(String client) {
        return new Value.Seq(
                byClient.getOrDefault(client, List.of()).stream()
                        .<Value>map(Field::struct)
                        .toList(),
                Alignment.BY_INDEX);
    }
}
