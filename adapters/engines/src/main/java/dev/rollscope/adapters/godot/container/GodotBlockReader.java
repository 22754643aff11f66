package dev.rollscope.adapters.godot.container;

import java.io.IOException;

/** Reads and decompresses consecutive blocks. For one thread. */
public final class GodotBlockReader {
    /** Spare bytes that an output array needs after its last block, for padding and for the decompressor. */
    public static final int SLACK = 16 + FastLzDecompressor.SLACK;

    private final GodotCompressedFile container;
    private byte[] packed = new byte[0];

    public GodotBlockReader(GodotCompressedFile container) {
        this.container = container;
    }

    /** Decompresses up to {@code count} blocks into {@code out}, and returns how many came before the first bad one. */
    public int decompress(int first, int count, byte[] out, int start) throws IOException {
        int end = first;
        while (end < first + count && container.hasValidBlock(end)) {
            end++;
        }
        if (end == first) {
            return 0;
        }
        long base = container.offsetOf(first);
        int wanted = (int) (container.offsetOf(end) - base);
        if (packed.length < wanted + FastLzDecompressor.SLACK) {
            packed = new byte[wanted + wanted / 4 + FastLzDecompressor.SLACK];
        }
        int read = container.file().read(base, packed, 0, wanted);
        int at = start;
        for (int block = first; block < end; block++) {
            int from = (int) (container.offsetOf(block) - base);
            int to = (int) (container.offsetOf(block + 1) - base);
            int size = (int) (container.positionOf(block + 1) - container.positionOf(block));
            if (to > read || !container.codec().decompress(packed, from, to - from, out, at, size)) {
                return block - first;
            }
            at += size;
        }
        return end - first;
    }
}
