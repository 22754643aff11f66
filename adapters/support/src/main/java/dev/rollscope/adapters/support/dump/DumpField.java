package dev.rollscope.adapters.support.dump;

import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A name and a value, parsed from one line of a dump and the lines indented under it. */
public record DumpField(String name, Value value) {
    /** An object in which a name that recurs holds the list of its values. */
    public static StructValue struct(List<DumpField> fields, ListAlignment ofRepeats) {
        StructValue.Builder struct = StructValue.builder();
        fields.forEach(field -> struct.put(field.name, field.value));
        StructValue distinct = struct.build();
        if (distinct.size() == fields.size()) {
            return distinct;
        }
        Map<String, List<Value>> byName = new LinkedHashMap<>();
        fields.forEach(field ->
                byName.computeIfAbsent(field.name, _ -> new ArrayList<>()).add(field.value));
        StructValue.Builder gathered = StructValue.builder();
        byName.forEach((name, values) ->
                gathered.put(name, values.size() == 1 ? values.getFirst() : new Value.Seq(values, ofRepeats)));
        return gathered.build();
    }

    public static StructValue struct(List<DumpField> fields) {
        return struct(fields, ListAlignment.BY_ID);
    }

    public static Value.Seq list(List<DumpField> items, ListAlignment alignment) {
        return new Value.Seq(items.stream().map(DumpField::value).toList(), alignment);
    }

    /** Splits {@code name: value} at the first colon, and gives the value's text to {@code reader}. */
    public static DumpField split(String text, Function<String, Value> reader) throws MalformedTextException {
        int colon = text.indexOf(':');
        if (colon < 0) {
            throw new MalformedTextException("a line has no colon after the name of its field");
        }
        return new DumpField(
                text.substring(0, colon), reader.apply(text.substring(colon + 1).strip()));
    }
}
