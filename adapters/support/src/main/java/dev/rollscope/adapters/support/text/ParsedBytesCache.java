package dev.rollscope.adapters.support.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Maps short byte ranges to what they were decoded as. Bounded, and for one thread. It is not a {@code BoundedCache}
 * because parsers look up every key of every record here, and this table takes half the time.
 */
public final class ParsedBytesCache<T> {
    private static final int MAX_KEY_BYTES = 1 << 10;
    private static final int MAX_ENTRIES = 1 << 15;
    private static final int MAX_TOTAL_BYTES = 1 << 19;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private static final class Entry {
        final long hash;
        final byte[] key;
        final Object value;

        Entry(long hash, byte[] key, Object value) {
            this.hash = hash;
            this.key = key;
            this.value = value;
        }
    }

    private @Nullable Entry[] table = new Entry[64];
    private int entries;
    private int totalBytes;

    @SuppressWarnings("unchecked") // Only put() stores values.
    public @Nullable T find(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length > MAX_KEY_BYTES) {
            return null;
        }
        long hash = hash(bytes, from, to);
        for (int slot = slot(hash); ; slot = (slot + 1) & (table.length - 1)) {
            Entry entry = table[slot];
            if (entry == null) {
                return null;
            }
            // The hash of a single word is a bijection, so it is the key.
            if (entry.hash == hash
                    && entry.key.length == length
                    && (length <= Long.BYTES || Arrays.equals(entry.key, 0, length, bytes, from, to))) {
                return (T) entry.value;
            }
        }
    }

    /** Remembers a value that {@link #find} did not have, and returns it. A full cache is emptied first. */
    public T put(byte[] bytes, int from, int to, T value) {
        if (to - from <= MAX_KEY_BYTES) {
            makeRoom();
            insert(new Entry(hash(bytes, from, to), Arrays.copyOfRange(bytes, from, to), value));
            entries++;
            totalBytes += to - from;
        }
        return value;
    }

    private void makeRoom() {
        if (entries == MAX_ENTRIES || totalBytes > MAX_TOTAL_BYTES) {
            Arrays.fill(table, null);
            entries = 0;
            totalBytes = 0;
        } else if (entries * 4 >= table.length) {
            @Nullable Entry[] old = table;
            table = new Entry[old.length * 2];
            for (Entry entry : old) {
                if (entry != null) {
                    insert(entry);
                }
            }
        }
    }

    private void insert(Entry entry) {
        int slot = slot(entry.hash);
        while (table[slot] != null) {
            slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = entry;
    }

    private int slot(long hash) {
        return (int) (hash >>> Long.numberOfLeadingZeros(table.length - 1));
    }

    private static long hash(byte[] bytes, int from, int to) {
        long hash = 0;
        int at = from;
        for (; to - at > Long.BYTES; at += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ FastByteSearch.at(bytes, at)) * GOLDEN_RATIO, Integer.SIZE);
        }
        return (hash ^ FastByteSearch.upTo(bytes, at, to)) * GOLDEN_RATIO;
    }
}
