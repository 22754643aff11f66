package dev.rollscope.model.column;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable snapshot of an append-only column of longs. A chunk of only blank values takes no memory. */
public final class AppendOnlyLongColumn {
    static final int CHUNK_BITS = 11;
    static final int CHUNK_MASK = (1 << CHUNK_BITS) - 1;

    private final long[] @Nullable [] chunks;
    private final long blank;
    private final int size;

    private AppendOnlyLongColumn(long[] @Nullable [] chunks, long blank, int size) {
        this.chunks = chunks;
        this.blank = blank;
        this.size = size;
    }

    public int size() {
        return size;
    }

    public long get(int row) {
        long[] chunk = chunks[Objects.checkIndex(row, size) >> CHUNK_BITS];
        return chunk == null ? blank : chunk[row & CHUNK_MASK] ^ blank;
    }

    public double getDouble(int row) {
        return Double.longBitsToDouble(get(row));
    }

    /** The length of the chunk for this row. The first starts small, since a folder may hold many short logs. */
    static int capacityFor(int row) {
        return Math.clamp(2L * Integer.highestOneBit(row), 16, CHUNK_MASK + 1);
    }

    /** For one thread. */
    public static final class Appender {
        private final long blank;
        private long[] @Nullable [] chunks = new long[1][];
        private int size;

        public Appender(long blank) {
            this.blank = blank;
        }

        /** A column of doubles in which NaN is blank. */
        public static Appender ofDoubles() {
            return new Appender(Double.doubleToLongBits(Double.NaN));
        }

        public int size() {
            return size;
        }

        public void addDouble(double value) {
            add(Double.doubleToLongBits(value));
        }

        public void add(long value) {
            int index = size >> CHUNK_BITS;
            if (index == chunks.length) {
                chunks = Arrays.copyOf(chunks, index * 2);
            }
            long[] chunk = chunks[index];
            if (chunk == null && value != blank) {
                chunk = new long[capacityFor(size)];
                chunks[index] = chunk;
            } else if (chunk != null && index == 0 && size == chunk.length) {
                // Snapshots keep the old table, so no reader sees a half-made copy.
                chunk = Arrays.copyOf(chunk, capacityFor(size));
                chunks = new long[][] {chunk};
            }
            if (chunk != null) {
                // XOR with blank, so that the zeros of a chunk allocated after a snapshot still read as blank.
                chunk[size & CHUNK_MASK] = value ^ blank;
            }
            size++;
        }

        public AppendOnlyLongColumn snapshot() {
            return new AppendOnlyLongColumn(chunks, blank, size);
        }
    }
}
