package dev.rollscope.adapters.lockstepengine;

import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.adapters.support.dump.Field;
import dev.rollscope.adapters.support.dump.LineParser;
import dev.rollscope.adapters.support.dump.Outline;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Makes a tick's state of its block: the services that print anything, by their short names. */
final class BlockParser implements LineParser<Struct> {
    private static final String COUNT = " Count";
    private static final String KEY = "EntityId";
    private static final String PLAIN_ITEMS = "[]";

    private final Printed printed;
    private final Outline outline = new Outline(this::fold);
    private int depth;

    BlockParser(Printed printed) {
        this.printed = printed;
    }

    @Override
    public void line(String text) throws MalformedException {

        int start = Syntax.startOfField(text);
        if (start >= 0) {
            brackets(text.substring(0, start));
            int end = start;
            while (end < text.length() && text.charAt(end) == '\t') {
                end++;
            }
            depth = end - start;
            outline.add(depth, text.substring(end));
            return;
        }
        Matcher service = Syntax.SERVICE.matcher(text);
        if (service.matches()) {
            brackets(service.group(1));
            outline.add(0, service.group(2));
        }
    }

    /** Plain items run together, as in {@code [0:01:0]}, so they are kept as one text. */
    private void brackets(String text) throws MalformedException {
        int end = text.indexOf(']');
        if (text.startsWith("[") && end > 1) {
            outline.add(depth + 1, new Field(PLAIN_ITEMS, new Value.Text(text.substring(0, end + 1))));
        }
    }

    @Override
    public Struct finish() throws MalformedException {
        return Field.struct(outline.finish());
    }

    private @Nullable Field fold(int level, String text, List<Field> beneath) throws MalformedException {
        if (level == 0) {
            return beneath.isEmpty() ? null : new Field(text, Field.struct(beneath));
        }
        Field field = Field.split(text, printed::value);
        String name = field.name();
        if (name.endsWith(COUNT)) {
            return new Field(name.substring(0, name.length() - COUNT.length()), list(field, beneath));
        }
        // The game state prints its own type's name in place of its counters.
        if (name.equals(KEY) && level == 1) {
            return null;
        }
        return beneath.isEmpty() ? field : new Field(name, Field.struct(beneath));
    }

    /** Items have no separator: the next begins where the first field's name recurs. */
    private static Value list(Field count, List<Field> fields) throws MalformedException {
        String first = fields.isEmpty() ? KEY : fields.getFirst().name();
        if (first.equals(PLAIN_ITEMS)) {
            return fields.getFirst().value();
        }
        List<Value> items = new ArrayList<>();
        for (int from = 0, to = 1; to <= fields.size(); to++) {
            if (to == fields.size() || fields.get(to).name().equals(first)) {
                items.add(Field.struct(fields.subList(from, to)));
                from = to;
            }
        }
        if (!fields.isEmpty() && first.equals(KEY) && !count.value().equals(new Value.Int(items.size()))) {
            throw new MalformedException(
                    count.name() + " is " + Json.text(count.value()) + ", but the list has " + items.size());
        }
        return new Value.Seq(items, new Alignment.ByKey(KEY));
    }
}
