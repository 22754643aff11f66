package dev.rollscope.model.value;

import dev.rollscope.model.PluginApi;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object whose keys keep their order. An adapter may mark a key as local by its engine's own rule. */
@PluginApi
public final class StructValue implements Value {
    public static final StructValue EMPTY = builder().build();

    /** Separates a repeated key from its number. */
    public static final char REPEAT_MARK = '#';

    private static final int SCAN_LIMIT = 12;

    private final String[] keys;
    private final Value[] values;
    private final @Nullable BitSet local;
    private final @Nullable Map<String, Integer> positions;

    private StructValue(Builder builder) {
        keys = Arrays.copyOf(builder.keys, builder.size);
        values = Arrays.copyOf(builder.values, builder.size);
        local = builder.local;
        positions = builder.positions;
    }

    /** A key without the number that {@link Builder#add} gives to a repeat. */
    static String asWritten(String key) {
        return key.indexOf(REPEAT_MARK) < 0 ? key : key.replaceFirst(REPEAT_MARK + "[0-9]+$", "");
    }

    public static Builder builder() {
        return new Builder();
    }

    /** A builder that starts with these members, none of them marked local. */
    public Builder toBuilder() {
        Builder copy = new Builder();
        for (int i = 0; i < keys.length; i++) {
            copy.put(keys[i], values[i]);
        }
        return copy;
    }

    public int size() {
        return keys.length;
    }

    public String key(int position) {
        return keys[position];
    }

    public Value value(int position) {
        return values[position];
    }

    public List<String> keys() {
        return Collections.unmodifiableList(Arrays.asList(keys));
    }

    public @Nullable Value get(String key) {
        int position = find(key, keys, keys.length, positions);
        return position < 0 ? null : values[position];
    }

    public boolean isLocal(String key) {
        if (local == null) {
            return false;
        }
        int position = find(key, keys, keys.length, positions);
        return position >= 0 && local.get(position);
    }

    private static int find(String key, String[] keys, int size, @Nullable Map<String, Integer> positions) {
        if (positions != null) {
            return positions.getOrDefault(key, -1);
        }
        for (int i = 0; i < size; i++) {
            if (keys[i].equals(key)) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof StructValue struct
                        && Arrays.equals(keys, struct.keys)
                        && Arrays.equals(values, struct.values));
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(keys) + Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return JsonPrinter.text(this);
    }

    /** Builds only once. A key that is put again keeps its place and takes the new value. */
    public static final class Builder {
        private String[] keys = new String[8];
        private Value[] values = new Value[8];
        private int size;
        private @Nullable BitSet local;
        private @Nullable Map<String, Integer> positions;

        private @Nullable Map<String, Integer> repeats;

        private Builder() {}

        public Builder put(String key, Value value) {
            store(key, value);
            return this;
        }

        /** Keeps every value of a repeated key: the second {@code Goblin} becomes {@code Goblin#2}. */
        public Builder add(String key, Value value) {
            String free = key;
            while (has(free)) {
                repeats = repeats == null ? new HashMap<>() : repeats;
                free = key + REPEAT_MARK + (1 + repeats.merge(key, 1, Integer::sum));
            }
            int position = append(free);
            values[position] = value;
            return this;
        }

        /** Adds a key that the engine saves but does not hash: it is shown and never compared. */
        public Builder putLocal(String key, Value value) {
            if (local == null) {
                local = new BitSet();
            }
            local.set(store(key, value));
            return this;
        }

        public boolean has(String key) {
            return find(key, keys, size, positions) >= 0;
        }

        public StructValue build() {
            return new StructValue(this);
        }

        private int store(String key, Value value) {
            int position = find(key, keys, size, positions);
            if (position < 0) {
                position = append(key);
            }
            values[position] = value;
            return position;
        }

        private int append(String key) {
            if (size == keys.length) {
                keys = Arrays.copyOf(keys, size * 2);
                values = Arrays.copyOf(values, size * 2);
            }
            keys[size] = key;
            if (size == SCAN_LIMIT) {
                positions = new HashMap<>();
                for (int i = 0; i < size; i++) {
                    positions.put(keys[i], i);
                }
            }
            if (positions != null) {
                positions.put(key, size);
            }
            return size++;
        }
    }
}
