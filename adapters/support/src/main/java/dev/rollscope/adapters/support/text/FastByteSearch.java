package dev.rollscope.adapters.support.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches bytes eight at a time. A match is the top bit of a byte in the returned word. */
public final class FastByteSearch {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    public static final long ONES = 0x0101010101010101L;
    public static final long TOPS = 0x8080808080808080L;

    private static final int STRIDE = 4 * Long.BYTES;

    private FastByteSearch() {}

    public static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    /** Up to eight bytes, filled up with zeros. */
    public static long upTo(byte[] bytes, int from, int to) {
        if (from < to && from <= bytes.length - Long.BYTES) {
            return at(bytes, from) & (-1L >>> (Long.SIZE - (to - from) * Byte.SIZE));
        }
        long word = 0;
        for (int at = to - 1; at >= from; at--) {
            word = word << Byte.SIZE | Byte.toUnsignedLong(bytes[at]);
        }
        return word;
    }

    /** Marks the first byte that equals {@code wanted}. Marks after that one may be false. */
    public static long firstMatch(long word, char wanted) {
        long differences = word ^ (ONES * wanted);
        return (differences - ONES) & ~differences & TOPS;
    }

    /** Marks the first byte below an ASCII {@code limit}. Marks after that one may be false. */
    public static long firstBelow(long word, char limit) {
        return (word - ONES * limit) & ~word & TOPS;
    }

    /** Turns square brackets into curly ones, so that one search finds both. */
    public static long foldBrackets(long word) {
        return word | (ONES * ('{' ^ '['));
    }

    /** The position in its word of the first marked byte. */
    public static int first(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** The first position of an ASCII character, or -1. */
    public static int indexOf(byte[] bytes, int from, int to, char wanted) {
        int at = from;
        for (; at <= to - STRIDE; at += STRIDE) {
            long marks = firstMatch(at(bytes, at), wanted)
                    | firstMatch(at(bytes, at + 8), wanted)
                    | firstMatch(at(bytes, at + 16), wanted)
                    | firstMatch(at(bytes, at + 24), wanted);
            if (marks != 0) {
                break;
            }
        }
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long marks = firstMatch(at(bytes, at), wanted);
            if (marks != 0) {
                return at + first(marks);
            }
        }
        for (; at < to; at++) {
            if (bytes[at] == wanted) {
                return at;
            }
        }
        return -1;
    }
}
