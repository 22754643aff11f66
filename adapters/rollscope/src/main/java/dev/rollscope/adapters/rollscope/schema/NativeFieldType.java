package dev.rollscope.adapters.rollscope.schema;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Hash;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a field must look like, and what it is read as.
 *
 * @param description completes "must be"
 */
public record NativeFieldType<T>(String description, Reader<T> reader) {
    public static final NativeFieldType<Long> FRAME =
            new NativeFieldType<>("an integer within ±2^52", NativeFieldType::frame);
    public static final NativeFieldType<Long> INTEGER = new NativeFieldType<>("an integer", NativeFieldType::integer);
    public static final NativeFieldType<Double> NUMBER = new NativeFieldType<>("a number", NativeFieldType::number);
    public static final NativeFieldType<String> NAME =
            new NativeFieldType<>("a string or a number", NativeFieldType::name);
    public static final NativeFieldType<Boolean> FLAG =
            new NativeFieldType<>("true or false", value -> value instanceof Value.Bool(boolean flag) ? flag : null);
    public static final NativeFieldType<Hash> HASH =
            new NativeFieldType<>("a string or an integer", NativeFieldType::hash);
    public static final NativeFieldType<Integer> POSITIVE =
            new NativeFieldType<>("an integer from 1", value -> atLeast(1, value));
    public static final NativeFieldType<List<String>> NAMES = listOf("a list of player ids", NativeFieldType::name);
    public static final NativeFieldType<Map<String, Double>> NUMBERS =
            mapOf("an object of numbers", NativeFieldType::number);

    /** Past this, a number written as a decimal may already have been rounded. */
    private static final double EXACT_INTEGERS = 0x1p53;

    public interface Reader<T> {
        /** Null if the value has another shape. */
        @Nullable
        T read(Value value);
    }

    public static <T> NativeFieldType<List<T>> listOf(String description, Reader<T> element) {
        return new NativeFieldType<>(description, value -> list(value, element));
    }

    /** An object, less its null members. */
    public static <T> NativeFieldType<Map<String, T>> mapOf(String description, Reader<T> member) {
        return new NativeFieldType<>(description, value -> map(value, member));
    }

    /** One of an enum's constants, in lower case. */
    public static <T extends Enum<T>> NativeFieldType<T> wordOf(Class<T> words) {
        Map<String, T> byWord = new LinkedHashMap<>();
        for (T word : words.getEnumConstants()) {
            byWord.put(word.name().toLowerCase(Locale.ROOT), word);
        }
        return new NativeFieldType<>(
                "one of " + String.join(", ", byWord.keySet()),
                value -> value instanceof Value.Text(String word) ? byWord.get(word) : null);
    }

    /** Lua and PHP cannot tell an empty list from an empty object, so either stands for both. */
    public static boolean isEmpty(Value value) {
        return value.equals(StructValue.EMPTY)
                || (value instanceof Value.Seq seq && seq.items().isEmpty());
    }

    public static @Nullable Long integer(Value value) {
        if (value instanceof Value.Int(long number)) {
            return number;
        }
        if (value instanceof Value.Real(double number) && number % 1 == 0 && Math.abs(number) < EXACT_INTEGERS) {
            return (long) number;
        }
        return null;
    }

    public static @Nullable Integer atLeast(int least, Value value) {
        Long number = integer(value);
        return number != null && number >= least && number <= Integer.MAX_VALUE ? number.intValue() : null;
    }

    public static @Nullable Long frame(Value value) {
        Long frame = integer(value);
        return frame != null && FrameRange.ALL.contains(frame) ? frame : null;
    }

    public static @Nullable Double number(Value value) {
        return value instanceof Value.Numeric number ? number.approximate() : null;
    }

    public static @Nullable String name(Value value) {
        if (value instanceof Value.Text(String text)) {
            return text;
        }
        Long integer = integer(value);
        if (integer != null) {
            return integer.toString();
        }
        return value instanceof Value.Numeric ? JsonPrinter.text(value) : null;
    }

    public static @Nullable Hash hash(Value value) {
        if (value instanceof Value.Text(String text)) {
            return Hash.ofText(text);
        }
        if (value instanceof Value.Wide(BigDecimal wide)) {
            return wide.scale() == 0 ? Hash.ofInteger(wide.toBigInteger()) : null;
        }
        Long integer = integer(value);
        return integer == null ? null : new Hash.Int(integer);
    }

    public static <T> @Nullable List<T> list(Value value, Reader<T> element) {
        if (!(value instanceof Value.Seq seq)) {
            return isEmpty(value) ? List.of() : null;
        }
        List<T> list = new ArrayList<>();
        for (Value item : seq.items()) {
            T read = element.read(item);
            if (read == null) {
                return null;
            }
            list.add(read);
        }
        return List.copyOf(list);
    }

    private static <T> @Nullable Map<String, T> map(Value value, Reader<T> member) {
        if (!(value instanceof StructValue struct)) {
            return isEmpty(value) ? Map.of() : null;
        }
        Map<String, T> map = new LinkedHashMap<>();
        for (int i = 0; i < struct.size(); i++) {
            T read = member.read(struct.value(i));
            if (read != null) {
                map.put(struct.key(i), read);
            } else if (!(struct.value(i) instanceof Value.Null)) {
                return null;
            }
        }
        return Collections.unmodifiableMap(map);
    }
}
