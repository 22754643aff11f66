package dev.rollscope.adapters.godot;

import dev.rollscope.model.Problem;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;

/** The block table of a compressed Godot file: where each block lies on disk and in the expanded stream. */
final class Container {
    private static final int MAGIC = 'G' | 'C' << 8 | 'P' << 16 | 'F' << 24;
    private static final int HEADER_BYTES = 16;
    private static final int MAX_BLOCK_BYTES = 1 << 20;
    private static final int MAX_BLOCKS = 1 << 21;

    private final LogFile file;
    private final Codec codec;
    private final int blockBytes;
    private final long length;
    private final long[] offsets;
    private final boolean closed;

    private Container(LogFile file, Codec codec, int blockBytes, long length, long[] offsets, boolean closed) {
        this.file = file;
        this.codec = codec;
        this.blockBytes = blockBytes;
        this.length = length;
        this.offsets = offsets;
        this.closed = closed;
    }

    static boolean begins(byte[] head) {
        return head.length >= Integer.BYTES && LittleEndian.intAt(head, 0) == MAGIC;
    }

    static Container open(LogFile file, Reading reading) throws IOException, UnreadableException {
        byte[] header = new byte[HEADER_BYTES];
        if (file.read(0, header, 0, HEADER_BYTES) < HEADER_BYTES) {
            throw unreadable(file, file.size(), "the file is cut short inside its header");
        }
        long codec = LittleEndian.unsignedAt(header, 4);
        long blockBytes = LittleEndian.unsignedAt(header, 8);
        long length = LittleEndian.unsignedAt(header, 12);
        if (codec >= Codec.BY_ID.size()) {
            throw unreadable(file, 4, "unknown compression mode " + codec);
        }
        if (blockBytes == 0 || blockBytes > MAX_BLOCK_BYTES || length / blockBytes >= MAX_BLOCKS) {
            throw unreadable(file, 8, "impossible block size " + blockBytes);
        }
        long[] offsets = readOffsets(file, (int) (length / blockBytes) + 1);
        byte[] end = new byte[Integer.BYTES];
        file.read(file.size() - end.length, end, 0, end.length);
        Container container =
                new Container(file, Codec.BY_ID.get((int) codec), (int) blockBytes, length, offsets, begins(end));
        container.realign(reading);
        return container;
    }

    private static long[] readOffsets(LogFile file, int blocks) throws IOException, UnreadableException {
        int tableBytes = blocks * Integer.BYTES;
        if (HEADER_BYTES + tableBytes > file.size()) {
            throw unreadable(file, file.size(), "the file is cut short inside its table of blocks");
        }
        byte[] table = new byte[tableBytes];
        file.read(HEADER_BYTES, table, 0, tableBytes);
        long[] offsets = new long[blocks + 1];
        offsets[0] = (long) HEADER_BYTES + tableBytes;
        for (int block = 0; block < blocks; block++) {
            offsets[block + 1] = offsets[block] + LittleEndian.unsignedAt(table, block * Integer.BYTES);
        }
        return offsets;
    }

    /**
     * One wrong size, or bytes lost in the middle, would misplace every later block. In a file that has its closing
     * mark, those after the first bad block are placed from the end instead.
     */
    private void realign(Reading reading) throws IOException {
        long shift = file.size() - Integer.BYTES - offsets[offsets.length - 1];
        if (!closed || shift == 0) {
            return;
        }
        BlockReader reader = new BlockReader(this);
        byte[] scratch = new byte[blockBytes + BlockReader.SLACK];
        int block = 0;
        while (block < blocks() && reader.expand(block, 1, scratch, 0) == 1) {
            block++;
        }
        for (int later = block + 1; later < offsets.length; later++) {
            offsets[later] += shift;
        }
        reading.report(file.problem(
                new Problem.Offset(HEADER_BYTES + (long) block * Integer.BYTES),
                Problem.Severity.NOTE,
                "the table of blocks does not fit the file, so later blocks were found from its end"));
    }

    private static UnreadableException unreadable(LogFile file, long offset, String cause) {
        return new UnreadableException(file.problem(new Problem.Offset(offset), Problem.Severity.UNREADABLE, cause));
    }

    LogFile file() {
        return file;
    }

    Codec codec() {
        return codec;
    }

    /** Whether the file ends with its closing mark. One that does not was cut short. */
    boolean isClosed() {
        return closed;
    }

    int blockBytes() {
        return blockBytes;
    }

    /** How many blocks have content. */
    int blocks() {
        return (int) Math.ceilDiv(length, blockBytes);
    }

    int blockAt(long position) {
        return (int) (position / blockBytes);
    }

    /** Where a block starts in the expanded stream. */
    long positionOf(int block) {
        return Math.min(length, (long) block * blockBytes);
    }

    /** Where a block starts on disk, by the table. */
    long offsetOf(int block) {
        return offsets[block];
    }

    /** Whether the table gives the block a possible size and a place inside the file. */
    boolean holds(int block) {
        long size = offsets[block + 1] - offsets[block];
        return offsets[block] >= 0 && size > 0 && size <= 2L * blockBytes + 256 && offsets[block + 1] <= file.size();
    }

    /** Whether the file was cut before the end of this block. */
    boolean isCutAt(int block) {
        return !closed && offsets[block + 1] > file.size();
    }

    /** The start on disk of the block that holds a position of the stream. */
    Problem.Offset placeOf(long position) {
        return new Problem.Offset(Math.clamp(offsets[blockAt(position)], 0, file.size()));
    }
}
