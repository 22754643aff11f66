package dev.rollscope.model.column;

import static dev.rollscope.model.column.LongColumn.CHUNK_BITS;
import static dev.rollscope.model.column.LongColumn.CHUNK_MASK;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable snapshot of an append-only column of objects. A chunk of nulls takes no memory. */
public final class ObjectColumn<T> {
    private final @Nullable Object[] @Nullable [] chunks;
    private final int size;

    private ObjectColumn(@Nullable Object[] @Nullable [] chunks, int size) {
        this.chunks = chunks;
        this.size = size;
    }

    public int size() {
        return size;
    }

    @SuppressWarnings("unchecked") // Only the appender of the same T fills the chunks.
    public @Nullable T find(int row) {
        @Nullable Object[] chunk = chunks[Objects.checkIndex(row, size) >> CHUNK_BITS];
        return chunk == null ? null : (T) chunk[row & CHUNK_MASK];
    }

    /** For a column that has a value in every row. */
    public T get(int row) {
        return requireNonNull(find(row));
    }

    /** For one thread. */
    public static final class Appender<T> {
        private @Nullable Object[] @Nullable [] chunks = new Object[1][];
        private int size;

        public void add(@Nullable T value) {
            int index = size >> CHUNK_BITS;
            if (index == chunks.length) {
                chunks = Arrays.copyOf(chunks, index * 2);
            }
            @Nullable Object[] chunk = chunks[index];
            if (chunk == null && value != null) {
                chunk = new Object[LongColumn.capacityFor(size)];
                chunks[index] = chunk;
            } else if (chunk != null && index == 0 && size == chunk.length) {
                // As in LongColumn, snapshots keep the old table.
                chunk = Arrays.copyOf(chunk, LongColumn.capacityFor(size));
                chunks = chunks.clone();
                chunks[0] = chunk;
            }
            if (chunk != null) {
                chunk[size & CHUNK_MASK] = value;
            }
            size++;
        }

        public ObjectColumn<T> snapshot() {
            return new ObjectColumn<>(chunks, size);
        }
    }
}
