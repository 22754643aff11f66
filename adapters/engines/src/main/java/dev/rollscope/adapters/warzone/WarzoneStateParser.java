package dev.rollscope.adapters.warzone;

import dev.rollscope.adapters.support.dump.DumpField;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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
    private static final Pattern OWNED = Pattern.compile("p([0-9]+);(.*)");
    private static final Pattern NAMED = Pattern.compile("(secondaryOrder|[A-Za-z]{2,})(.*)");
    private static final Map<String, List<String>> PARTS = Map.of(
            "rot", List.of("direction", "pitch", "roll"),
            "order", List.of("type", "x", "y", "queued"),
            "path", List.of("index", "length"),
            "bump", List.of("direction", "time", "last", "pause", "x", "y", "shuffleStart"));
    private static final Pattern INTEGER = Pattern.compile("-?[0-9]+");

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
        put(id, function + "-" + PHASES.getOrDefault(mark, mark), objectFields(object.group(3)));
        if (mark.equals("<") || mark.equals(">")) {
            updating = mark.equals("<") ? id : null;
        }
    }

    private void put(String id, String name, Value value) {
        int occurrence = occurrences.merge(id + " " + name, 1, Integer::sum);
        groups.computeIfAbsent(id, _ -> StructValue.builder().put("id", new Value.Text(id)))
                .put(occurrence == 1 ? name : name + "-" + occurrence, value);
    }

    /** Parses the fields of a game object, such as {@code p1;pos(3,2,1),body155}. One of unknown shape stays text. */
    private static Value objectFields(String text) {
        Matcher owned = OWNED.matcher(text);
        return owned.matches()
                ? struct("owner" + owned.group(1) + "," + owned.group(2), true)
                : PrintedValueParser.parse(text);
    }

    private static StructValue struct(String text, boolean outermost) {
        List<DumpField> fields = new ArrayList<>();
        int depth = 0;
        for (int from = 0, at = 0; at <= text.length(); at++) {
            char character = at < text.length() ? text.charAt(at) : ',';
            depth += (character == '(' ? 1 : 0) - (character == ')' ? 1 : 0);
            if (character == ',' && (depth == 0 || at == text.length())) {
                fields.add(field(text.substring(from, at), outermost));
                from = at + 1;
            }
        }
        return DumpField.struct(fields);
    }

    /** What a building is producing or researching has no field name: it is a space, or one letter and a number. */
    private static DumpField field(String item, boolean outermost) {
        Matcher named = NAMED.matcher(item);
        if (!named.matches()) {
            return new DumpField("subject", new Value.Text(item.strip()));
        }
        String name = named.group(1).intern();
        return new DumpField(name, value(name, named.group(2), outermost));
    }

    private static Value value(String name, String text, boolean outermost) {
        List<String> parts = PARTS.get(name);
        if (parts != null) {
            List<String> numbers =
                    INTEGER.matcher(text).results().map(MatchResult::group).toList();
            if (numbers.size() == parts.size()) {
                return DumpField.struct(IntStream.range(0, parts.size())
                        .mapToObj(at -> new DumpField(parts.get(at), PrintedValueParser.parse(numbers.get(at))))
                        .toList());
            }
        }
        if (!text.startsWith("(") || !text.endsWith(")")) {
            return name.equals("secondaryOrder") ? new Value.Text(text) : PrintedValueParser.parse(text);
        }
        String inner = text.substring(1, text.length() - 1);
        return outermost && NAMED.matcher(inner).matches()
                ? struct(inner, false)
                : Objects.requireNonNullElse(PrintedValueParser.vector(inner), new Value.Text(text));
    }
}
