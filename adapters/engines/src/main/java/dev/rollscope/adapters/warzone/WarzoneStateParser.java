package dev.rollscope.adapters.warzone;

import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses a tick's trace entries into a state. Each entry is filed under the object that is being updated, or else under
 * its function. So an entry that only one peer has does not shift all the later ones.
 */
final class WarzoneStateParser {
    static final String VERSION = "] My client version = ";
    static final List<PathPattern> RNG =
            List.of(PathPattern.parse("entries[*].gameRand*"), PathPattern.parse("entries[*].*-random"));

    private static final Pattern OBJECT =
            Pattern.compile("(\\S) ((?:droid|structure|feature|projectile|economy)[0-9]*) = (.*)");
    private static final Map<String, String> PHASES = Map.of("<", "before", "M", "midway", ">", "after");

    private final Map<String, StructValue.Builder> groups = new LinkedHashMap<>();
    private final Map<String, Integer> occurrences = new HashMap<>();
    private @Nullable String updating;
    private int projectiles;

    private WarzoneStateParser() {}

    /** The game leaves stack frames and its version out of the CRC. */
    static boolean isCompared(String line) {
        return line.startsWith("[") && line.indexOf(']') > 0 && !line.startsWith("[BT]") && !line.contains(VERSION);
    }

    static String function(String entry) {
        return entry.substring(1, entry.indexOf(']'));
    }

    static StructValue state(List<String> entries) {
        WarzoneStateParser parser = new WarzoneStateParser();
        entries.forEach(entry -> parser.add(
                function(entry), entry.substring(entry.indexOf(']') + 1).strip()));
        List<Value> groups = parser.groups.values().stream()
                .<Value>map(StructValue.Builder::build)
                .toList();
        return StructValue.builder()
                .put("entries", new Value.Seq(groups, ListAlignment.BY_ID))
                .build();
    }

    private void add(String function, String text) {
        Matcher object = OBJECT.matcher(text);
        if (!object.matches()) {
            String name = text.contains("pseudorandom") ? function + "-random" : function;
            put(Objects.toString(updating, function), name, new Value.Text(text));
            return;
        }
        String mark = object.group(1);
        String id = object.group(2);
        if (id.equals("projectile")) {
            projectiles += mark.equals("<") ? 1 : 0;
            id += projectiles;
        }
        put(id, function + "-" + PHASES.getOrDefault(mark, mark), WarzoneObjectParser.of(object.group(3)));
        if (mark.equals("<") || mark.equals(">")) {
            updating = mark.equals("<") ? id : null;
        }
    }

    private void put(String id, String name, Value value) {
        int occurrence = occurrences.merge(id + " " + name, 1, Integer::sum);
        groups.computeIfAbsent(id, _ -> StructValue.builder().put("id", new Value.Text(id)))
                .put(occurrence == 1 ? name : name + "-" + occurrence, value);
    }
}
