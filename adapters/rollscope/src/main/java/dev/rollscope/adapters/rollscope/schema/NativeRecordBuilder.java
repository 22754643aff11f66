package dev.rollscope.adapters.rollscope.schema;

import dev.rollscope.model.Hash;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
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

/** Builds the JSON text of one record. Fields with unknown values are left out. */
public final class NativeRecordBuilder {
    private final StringBuilder text = new StringBuilder("{");

    public NativeRecordBuilder(NativeRecordType type) {
        if (type != NativeRecordType.PASS) {
            word(NativeField.TYPE, type);
        }
    }

    public static <T> Value list(Collection<T> items, Function<T, Value> toValue) {
        return new Value.Seq(items.stream().map(toValue).toList(), ListAlignment.BY_INDEX);
    }

    public static <T> StructValue object(Map<String, T> members, Function<T, Value> toValue) {
        StructValue.Builder object = StructValue.builder();
        members.forEach((key, member) -> object.put(key, toValue.apply(member)));
        return object.build();
    }

    public static Value hashValue(Hash hash) {
        return switch (hash) {
            case Hash.Partial(Hash whole) -> hashValue(whole);
            case Hash.Int(long number) -> new Value.Int(number);
            case Hash.Other(String digits, boolean integer) when integer -> new Value.Wide(new BigDecimal(digits));
            default -> new Value.Text(hash.text());
        };
    }

    public NativeRecordBuilder value(NativeField field, @Nullable Value value) {
        if (value != null) {
            text.append(text.length() == 1 ? "\"" : ",\"")
                    .append(field.key)
                    .append("\":")
                    .append(JsonPrinter.exactText(value));
        }
        return this;
    }

    /** Leaves out an empty list or object. */
    public NativeRecordBuilder unlessEmpty(NativeField field, Value value) {
        return NativeFieldType.isEmpty(value) ? this : value(field, value);
    }

    public NativeRecordBuilder text(NativeField field, @Nullable String string) {
        return string == null ? this : value(field, new Value.Text(string));
    }

    public NativeRecordBuilder texts(NativeField field, Collection<?> items) {
        return unlessEmpty(field, list(items, item -> new Value.Text(item.toString())));
    }

    public NativeRecordBuilder word(NativeField field, Enum<?> word) {
        return text(field, word.name().toLowerCase(Locale.ROOT));
    }

    public NativeRecordBuilder flag(NativeField field, boolean set) {
        return set ? value(field, Value.TRUE) : this;
    }

    public NativeRecordBuilder integer(NativeField field, long number) {
        return value(field, new Value.Int(number));
    }

    public NativeRecordBuilder integer(NativeField field, OptionalLong number) {
        return number.isEmpty() ? this : integer(field, number.getAsLong());
    }

    public NativeRecordBuilder integer(NativeField field, OptionalInt number) {
        return number.isEmpty() ? this : integer(field, number.getAsInt());
    }

    public NativeRecordBuilder number(NativeField field, double number) {
        return Double.isNaN(number) ? this : value(field, new Value.Real(number));
    }

    public NativeRecordBuilder hash(@Nullable Hash hash) {
        return hash == null
                ? this
                : value(NativeField.HASH, hashValue(hash)).flag(NativeField.PARTIAL_HASH, hash instanceof Hash.Partial);
    }

    public NativeRecordBuilder state(@Nullable Value state) {
        if (state instanceof StructValue struct && BytesValue.isBlobState(struct)) {
            return value(NativeField.BLOB, struct.value(0));
        }
        return value(NativeField.STATE, state);
    }

    public void writeTo(Writer out) throws IOException {
        out.append(text).append("}\n");
    }
}
