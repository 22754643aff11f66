package dev.rollscope.adapters.godot.container;

/** Decompresses FastLZ level 1, which nearly every Godot log uses. */
final class FastLzDecompressor {
    /** Spare bytes needed after both the input and the output, because copies move whole words. */
    static final int SLACK = 48;

    private static final int LITERAL_LIMIT = 32;
    private static final int LONG_MATCH = 7;

    private FastLzDecompressor() {}

    /** Returns the decompressed length, or -1 if the input is not FastLZ or needs more than {@code room} bytes. */
    static int decompress(byte[] packed, int from, int length, byte[] out, int start, int room) {
        int in = from;
        int inEnd = from + length;
        int at = start;
        int outEnd = start + room;
        while (in < inEnd) {
            int control = packed[in++] & 0xFF;
            int count;
            if (control < LITERAL_LIMIT) {
                count = control + 1;
                if (count > outEnd - at) {
                    return -1;
                }
                copyWords(packed, in, out, at, count);
                in += count;
            } else {
                count = control >>> 5;
                if (count == LONG_MATCH) {
                    count += packed[in++] & 0xFF;
                }
                count += 2;
                int distance = ((control & 31) << 8) + (packed[in++] & 0xFF) + 1;
                if (count > outEnd - at || distance > at - start) {
                    return -1;
                }
                if (distance >= Long.BYTES) {
                    copyWords(out, at - distance, out, at, count);
                } else {
                    repeat(out, at, distance, count);
                }
            }
            at += count;
        }
        return in == inEnd ? at - start : -1;
    }

    /** Most runs are short, so the first 16 bytes are copied without checking the count. */
    private static void copyWords(byte[] source, int from, byte[] target, int to, int count) {
        LittleEndianBytes.putLong(target, to, LittleEndianBytes.longAt(source, from));
        LittleEndianBytes.putLong(target, to + 8, LittleEndianBytes.longAt(source, from + 8));
        int done = 16;
        while (done < count) {
            LittleEndianBytes.putLong(target, to + done, LittleEndianBytes.longAt(source, from + done));
            LittleEndianBytes.putLong(target, to + done + 8, LittleEndianBytes.longAt(source, from + done + 8));
            done += 16;
        }
    }

    private static void repeat(byte[] out, int at, int distance, int count) {
        for (int i = at; i < at + count; i++) {
            out[i] = out[i - distance];
        }
    }
}
