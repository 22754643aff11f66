package dev.rollscope.adapters.rollscope;

import dev.rollscope.model.Hash;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Bytes;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One record being put together. Whatever is unknown is left out. */
final class RecordText {
    private final StringBuilder text = new StringBuilder("{");

    RecordText(RecordType type) {
        if (type != RecordType.PASS) {
            word(Field.TYPE, type);
        }
    }

    static <T> Value list(Collection<T> items, Function<T, Value> toValue) {
        return new Value.Seq(items.stream().map(toValue).toList(), Alignment.BY_INDEX);
    }

    static <T> Struct object(Map<String, T> members, Function<T, Value> toValue) {
        Struct.Builder object = Struct.builder();
        members.forEach((key, member) -> object.put(key, toValue.apply(member)));
        return object.build();
    }

    static Value spelling(Hash hash) {
        return switch (hash) {
            case Hash.Partial(Hash whole) -> spelling(whole);
            case Hash.Int(long number) -> new Value.Int(number);
            case Hash.Other(String digits, boolean integer) when integer -> new Value.Wide(new BigDecimal(digits));
            default -> new Value.Text(hash.text());
        };
    }

    RecordText value(Field field, @Nullable Value value) {
        if (value != null) {
            text.append(text.length() == 1 ? "\"" : ",\"")
                    .append(field.key)
                    .append("\":")
                    .append(Json.exactText(value));
        }
        return this;
    }

    /** A list or an object that says nothing when it is empty. */
    RecordText filled(Field field, Value value) {
        return Shape.isEmpty(value) ? this : value(field, value);
    }

    RecordText text(Field field, @Nullable String string) {
        return string == null ? this : value(field, new Value.Text(string));
    }

    RecordText texts(Field field, Collection<?> items) {
        return filled(field, list(items, item -> new Value.Text(item.toString())));
    }

    RecordText word(Field field, Enum<?> word) {
        return text(field, word.name().toLowerCase(Locale.ROOT));
    }

    RecordText flag(Field field, boolean set) {
        return set ? value(field, Value.TRUE) : this;
    }

    RecordText whole(Field field, long number) {
        return value(field, new Value.Int(number));
    }

    RecordText whole(Field field, OptionalLong number) {
        return number.isEmpty() ? this : whole(field, number.getAsLong());
    }

    RecordText whole(Field field, OptionalInt number) {
        return number.isEmpty() ? this : whole(field, number.getAsInt());
    }

    RecordText measure(Field field, double number) {
        return Double.isNaN(number) ? this : value(field, new Value.Real(number));
    }

    RecordText hash(@Nullable Hash hash) {
        return hash == null
                ? this
                : value(Field.HASH, spelling(hash)).flag(Field.PARTIAL_HASH, hash instanceof Hash.Partial);
    }

    RecordText state(@Nullable Value state) {
        if (state instanceof Struct struct && Bytes.isBlobState(struct)) {
            return value(Field.BLOB, struct.value(0));
        }
        return value(Field.STATE, state);
    }

    void writeTo(Writer out) throws IOException {
        out.append(text).append("}\n");
    }
}
