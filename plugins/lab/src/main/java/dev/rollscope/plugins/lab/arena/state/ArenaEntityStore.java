package dev.rollscope.plugins.lab.arena.state;

import dev.rollscope.plugins.lab.netcode.game.IndexedRandomStream;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import dev.rollscope.recorder.Line;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rows of fields in a slice of the world's array. The first cell is the row count, and row order is part of the state.
 */
@SuppressWarnings("EnumOrdinal")
public // An EnumMap would box every offset.
final class ArenaEntityStore {
    enum Shape {
        LIST,
        ONE_ROW,
        ONE_ROW_OF_FLOATS
    }

    private final String key;
    private final @Nullable String kind;
    private final Shape shape;
    private final ArenaEntityField[] fields;
    private final int[] offsets = new int[ArenaEntityField.values().length];
    private final int capacity;
    private int[] cells = new int[0];
    private int base;

    /** A list of entities of one kind. */
    ArenaEntityStore(String key, String kind, int capacity, ArenaEntityField... fields) {
        this(key, kind, Shape.LIST, capacity, fields);
    }

    /** One row. */
    ArenaEntityStore(String key, Shape shape, ArenaEntityField... fields) {
        this(key, null, shape, 1, fields);
    }

    private ArenaEntityStore(String key, @Nullable String kind, Shape shape, int capacity, ArenaEntityField... fields) {
        this.key = key;
        this.kind = kind;
        this.shape = shape;
        this.capacity = capacity;
        this.fields = fields;
        Arrays.fill(offsets, Integer.MIN_VALUE);
        for (int column = 0; column < fields.length; column++) {
            offsets[fields[column].ordinal()] = column;
        }
    }

    int cellCount() {
        return 1 + capacity * fields.length;
    }

    void placeIn(int[] memory, int at) {
        cells = memory;
        base = at;
    }

    public void clear() {
        cells[base] = 0;
        if (shape != Shape.LIST) {
            add();
        }
    }

    public int size() {
        return cells[base];
    }

    public boolean isFull() {
        return size() == capacity;
    }

    /** Appends a row of zeros, and returns its number. */
    public int add() {
        int row = Objects.checkIndex(size(), capacity);
        Arrays.fill(cells, start(row), start(row + 1), 0);
        cells[base]++;
        return row;
    }

    public void remove(int row) {
        System.arraycopy(cells, start(row + 1), cells, start(row), start(size()) - start(row + 1));
        cells[base]--;
    }

    /** Quicker than {@link #remove}, and changes the order. */
    public void replaceWithLast(int row) {
        System.arraycopy(cells, start(size() - 1), cells, start(row), fields.length);
        cells[base]--;
    }

    public int get(int row, ArenaEntityField field) {
        return cells[start(row) + offsets[field.ordinal()]];
    }

    public void set(int row, ArenaEntityField field, int value) {
        cells[start(row) + offsets[field.ordinal()]] = value;
    }

    /** Returns the new value. */
    public int increase(int row, ArenaEntityField field, int amount) {
        set(row, field, get(row, field) + amount);
        return get(row, field);
    }

    /** Takes a frame off a timer, and returns whether it has run out. */
    public boolean countDown(int row, ArenaEntityField timer) {
        set(row, timer, Math.max(0, get(row, timer) - 1));
        return get(row, timer) == 0;
    }

    /** -1 if there is none. */
    public int rowOf(int id) {
        for (int row = 0; row < size(); row++) {
            if (get(row, ArenaEntityField.ID) == id) {
                return row;
            }
        }
        return -1;
    }

    private int start(int row) {
        return base + 1 + row * fields.length;
    }

    void write(VarintBuffer out) {
        out.putVarint(size());
        for (int cell = start(0); cell < start(size()); cell++) {
            out.putZigzag(cells[cell]);
        }
    }

    void read(VarintBuffer in) {
        cells[base] = in.varint(capacity);
        for (int cell = start(0); cell < start(size()); cell++) {
            cells[cell] = (int) in.zigzag();
        }
    }

    long hash(long seed, @Nullable ArenaEntityField leftOut) {
        long hash = seed + size();
        for (int row = 0; row < size(); row++) {
            for (int column = 0; column < fields.length; column++) {
                hash = hash * 0x9E3779B97F4A7C15L + (fields[column] == leftOut ? 0 : cells[start(row) + column]);
            }
        }
        return IndexedRandomStream.mix(hash);
    }

    public void writeJson(Line state) {
        if (shape == Shape.LIST) {
            state.array(key);
            for (int row = 0; row < size(); row++) {
                describeRow(row, state.object());
            }
            state.end();
        } else {
            describeRow(0, state.object(key));
        }
    }

    private void describeRow(int row, Line object) {
        for (ArenaEntityField field : fields) {
            if (shape == Shape.ONE_ROW_OF_FLOATS) {
                object.put(field.key, Float.intBitsToFloat(get(row, field)));
            } else {
                object.put(field.key, get(row, field));
            }
        }
        (kind == null ? object : object.put("kind", kind)).end();
    }
}
