package dev.rollscope.adapters.lockstepengine;

import dev.rollscope.adapters.support.dump.DumpField;
import dev.rollscope.adapters.support.dump.DumpLineParser;
import dev.rollscope.adapters.support.dump.IndentTreeBuilder;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses a tick's block into a state, with a key for each service that prints anything. The engine prints no line
 * ending after a list's brackets, so any line may start with some.
 */
final class LockstepEngineStateParser implements DumpLineParser<StructValue> {
    static final Pattern TICK = Pattern.compile("Tick : (-?[0-9]{1,15})-{20}");
    static final Pattern SERVICE = Pattern.compile("((?:.*\\])?)(?:[\\w`+]+\\.)*+([\\w`+]+) -{20}");
    static final String HASH = "Hash ------:";
    private static final String COUNT = " Count";
    private static final String KEY = "EntityId";
    private static final String PLAIN_ITEMS = "[]";

    private final LockstepEngineValueParser values;
    private final IndentTreeBuilder tree = new IndentTreeBuilder(this::fold);
    private int depth;

    LockstepEngineStateParser(LockstepEngineValueParser values) {
        this.values = values;
    }

    /** Where a field's tabs start, after any brackets, or -1 if the line is not a field. */
    static int startOfField(String line) {
        int tab = line.indexOf('\t');
        return tab == 0 || (tab > 0 && (line.charAt(0) == '[' || line.charAt(0) == ']')) ? tab : -1;
    }

    /** Whether the line is the game's own output during the tick, and not part of the dump. */
    static boolean isTrace(String line) {
        return startOfField(line) < 0
                && !line.startsWith(HASH)
                && !TICK.matcher(line).matches()
                && !SERVICE.matcher(line).matches();
    }

    @Override
    public void line(String text) throws MalformedTextException {

        int start = startOfField(text);
        if (start >= 0) {
            brackets(text.substring(0, start));
            int end = start;
            while (end < text.length() && text.charAt(end) == '\t') {
                end++;
            }
            depth = end - start;
            tree.add(depth, text.substring(end));
            return;
        }
        Matcher service = SERVICE.matcher(text);
        if (service.matches()) {
            brackets(service.group(1));
            tree.add(0, service.group(2));
        }
    }

    /** A list of scalars has no separators, as in {@code [0:01:0]}, so it is kept as one text. */
    private void brackets(String text) throws MalformedTextException {
        int end = text.indexOf(']');
        if (text.startsWith("[") && end > 1) {
            tree.add(depth + 1, new DumpField(PLAIN_ITEMS, new Value.Text(text.substring(0, end + 1))));
        }
    }

    @Override
    public StructValue finish() throws MalformedTextException {
        return DumpField.struct(tree.finish());
    }

    private @Nullable DumpField fold(int level, String text, List<DumpField> beneath) throws MalformedTextException {
        if (level == 0) {
            return beneath.isEmpty() ? null : new DumpField(text, DumpField.struct(beneath));
        }
        DumpField field = DumpField.split(text, values::parse);
        String name = field.name();
        if (name.endsWith(COUNT)) {
            return new DumpField(name.substring(0, name.length() - COUNT.length()), list(field, beneath));
        }
        // GameStateService prints a type name under this key, and not its counters.
        if (name.equals(KEY) && level == 1) {
            return null;
        }
        return beneath.isEmpty() ? field : new DumpField(name, DumpField.struct(beneath));
    }

    /** Items have no separator: the next begins where the first field's name recurs. */
    private static Value list(DumpField count, List<DumpField> fields) throws MalformedTextException {
        String first = fields.isEmpty() ? KEY : fields.getFirst().name();
        if (first.equals(PLAIN_ITEMS)) {
            return fields.getFirst().value();
        }
        List<Value> items = new ArrayList<>();
        for (int from = 0, to = 1; to <= fields.size(); to++) {
            if (to == fields.size() || fields.get(to).name().equals(first)) {
                items.add(DumpField.struct(fields.subList(from, to)));
                from = to;
            }
        }
        if (!fields.isEmpty() && first.equals(KEY) && !count.value().equals(new Value.Int(items.size()))) {
            throw new MalformedTextException(
                    count.name() + " is " + JsonPrinter.text(count.value()) + ", but the list has " + items.size());
        }
        return new Value.Seq(items, new ListAlignment.ByKey(KEY));
    }
}
