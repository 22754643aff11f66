package dev.rollscope.adapters.support.dump;

import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A name and its value, as one line of a dump and those beneath it give them. */
public record Field(String name, Value value) {
    /** An object in which a name that recurs holds the list of its values. */
    public static Struct struct(List<Field> fields, Alignment ofRepeats) {
        Struct.Builder struct = Struct.builder();
        fields.forEach(field -> struct.put(field.name, field.value));
        Struct distinct = struct.build();
        if (distinct.size() == fields.size()) {
            return distinct;
        }
        Map<String, List<Value>> byName = new LinkedHashMap<>();
        fields.forEach(field ->
                byName.computeIfAbsent(field.name, _ -> new ArrayList<>()).add(field.value));
        Struct.Builder gathered = Struct.builder();
        byName.forEach((name, values) ->
                gathered.put(name, values.size() == 1 ? values.getFirst() : new Value.Seq(values, ofRepeats)));
        return gathered.build();
    }

    public static Struct struct(List<Field> fields) {
        return struct(fields, Alignment.BY_ID);
    }

    public static Value.Seq list(List<Field> items, Alignment alignment) {
        return new Value.Seq(items.stream().map(Field::value).toList(), alignment);
    }

    /** Splits {@code name: value} at the first colon, and gives the value's text to {@code reader}. */
    public static Field split(String text, Function<String, Value> reader) throws MalformedException {
        int colon = text.indexOf(':');
        if (colon < 0) {
            throw new MalformedException("a line has no colon after the name of its field");
        }
        return new Field(
                text.substring(0, colon), reader.apply(text.substring(colon + 1).strip()));
    }
}
