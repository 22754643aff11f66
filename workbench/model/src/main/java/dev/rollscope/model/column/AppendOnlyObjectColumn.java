package dev.rollscope.model.column;

import static dev.rollscope.model.column.AppendOnlyLongColumn.CHUNK_BITS;
import static dev.rollscope.model.column.AppendOnlyLongColumn.CHUNK_MASK;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable snapshot of an append-only column of objects. A chunk of nulls takes no memory. */
public final class AppendOnlyObjectColumn<T> {
    private final @Nullable Object[] @Nullable [] chunks;
    private final int size;

    private AppendOnlyObjectColumn(@Nullable Object[] @Nullable [] chunks, int size) {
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
                chunk = new Object[AppendOnlyLongColumn.capacityFor(size)];
                chunks[index] = chunk;
            } else if (chunk != null && index == 0 && size == chunk.length) {
                // As in AppendOnlyLongColumn, snapshots keep the old table.
                chunk = Arrays.copyOf(chunk, AppendOnlyLongColumn.capacityFor(size));
                chunks = chunks.clone();
                chunks[0] = chunk;
            }
            if (chunk != null) {
                chunk[size & CHUNK_MASK] = value;
            }
            size++;
        }

        public AppendOnlyObjectColumn<T> snapshot() {
            return new AppendOnlyObjectColumn<>(chunks, size);
        }
    }
}
