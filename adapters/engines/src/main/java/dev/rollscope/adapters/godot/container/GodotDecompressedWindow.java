package dev.rollscope.adapters.godot.container;

import java.io.IOException;

/** A window on the decompressed stream, for indexing. It only moves forward, and stops before a bad block. */
public final class GodotDecompressedWindow {
    private static final int CHUNK_BYTES = 256 * 1024;

    private final GodotCompressedFile container;
    private final GodotBlockReader reader;
    private byte[] bytes = new byte[0];
    private long start;
    private int nextBlock;
    private boolean stopped;

    public GodotDecompressedWindow(GodotCompressedFile container) {
        this.container = container;
        this.reader = new GodotBlockReader(container);
    }

    /** Valid until the next {@link #load}. */
    public byte[] bytes() {
        return bytes;
    }

    public int indexOf(long position) {
        return (int) (position - start);
    }

    public long positionOf(int index) {
        return start + index;
    }

    /** The first block that is not loaded. After a short load, that is the bad block, or the one past the last. */
    public int nextBlock() {
        return nextBlock;
    }

    /** Loads up to {@code length} bytes from a position on, and returns how many there are. */
    public int load(long position, int length) throws IOException {
        if (position + length > container.positionOf(nextBlock) && !stopped) {
            refill(position, length);
        }
        return Math.clamp(container.positionOf(nextBlock) - position, 0, length);
    }

    private void refill(long position, int length) throws IOException {
        long end = container.positionOf(nextBlock);
        long keptFrom = Math.min(position, end);
        int kept = (int) (end - keptFrom);
        long missing = Math.max(position + length - end, CHUNK_BYTES);
        int count = (int) Math.min(Math.ceilDiv(missing, container.blockBytes()), container.blocks() - nextBlock);
        int needed = kept + count * container.blockBytes() + GodotBlockReader.SLACK;
        byte[] target = needed > bytes.length ? new byte[needed + CHUNK_BYTES] : bytes;
        System.arraycopy(bytes, indexOf(keptFrom), target, 0, kept);
        bytes = target;
        start = keptFrom;
        int decompressed = reader.decompress(nextBlock, count, bytes, kept);
        nextBlock += decompressed;
        stopped = decompressed < count || nextBlock == container.blocks();
    }

    /** Empties the window, moves it past the bad block, and returns the position there. */
    public long skipBadBlock() {
        start = container.positionOf(++nextBlock);
        stopped = false;
        return start;
    }
}
