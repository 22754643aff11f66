package dev.rollscope.adapters.godot.container;

import dev.rollscope.model.Problem;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/**
 * The block table of a file that Godot compressed. An offset is a place on disk; a position is a place in the
 * decompressed stream.
 *
 * @param length of the decompressed stream
 * @param offsets where each block starts, and where the last one ends
 * @param isClosed whether the file ends with its closing mark; if not, it was cut short
 */
@SuppressWarnings("ArrayRecordComponent") // A large log has many thousands of blocks.
public record GodotCompressedFile(
        LogFile file, Codec codec, int blockBytes, long length, long[] offsets, boolean isClosed) {
    private static final int MAGIC = 'G' | 'C' << 8 | 'P' << 16 | 'F' << 24;
    private static final int HEADER_BYTES = 16;
    private static final int MAX_BLOCK_BYTES = 1 << 20;
    private static final int MAX_BLOCKS = 1 << 21;

    public static boolean hasMagic(byte[] head) {
        return head.length >= Integer.BYTES && LittleEndianBytes.intAt(head, 0) == MAGIC;
    }

    public static GodotCompressedFile open(LogFile file, Reading reading) throws IOException, UnreadableException {
        byte[] header = new byte[HEADER_BYTES];
        if (file.read(0, header, 0, HEADER_BYTES) < HEADER_BYTES) {
            throw unreadable(file, file.size(), "the file is cut short inside its header");
        }
        long codec = LittleEndianBytes.unsignedAt(header, 4);
        long blockBytes = LittleEndianBytes.unsignedAt(header, 8);
        long length = LittleEndianBytes.unsignedAt(header, 12);
        if (codec >= Codec.values().length) {
            throw unreadable(file, 4, "unknown compression mode " + codec);
        }
        if (blockBytes == 0 || blockBytes > MAX_BLOCK_BYTES || length / blockBytes >= MAX_BLOCKS) {
            throw unreadable(file, 8, "impossible block size " + blockBytes);
        }
        long[] offsets = readOffsets(file, (int) (length / blockBytes) + 1);
        byte[] end = new byte[Integer.BYTES];
        file.read(file.size() - end.length, end, 0, end.length);
        GodotCompressedFile container = new GodotCompressedFile(
                file, Codec.values()[(int) codec], (int) blockBytes, length, offsets, hasMagic(end));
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
            offsets[block + 1] = offsets[block] + LittleEndianBytes.unsignedAt(table, block * Integer.BYTES);
        }
        return offsets;
    }

    /**
     * One wrong size in the table, or bytes lost in the middle, would misplace every later block. If the file has its
     * closing mark, the blocks after the first bad one are located from the end instead.
     */
    private void realign(Reading reading) throws IOException {
        long shift = file.size() - Integer.BYTES - offsets[offsets.length - 1];
        if (!isClosed || shift == 0) {
            return;
        }
        GodotBlockReader reader = new GodotBlockReader(this);
        byte[] scratch = new byte[blockBytes + GodotBlockReader.SLACK];
        int block = 0;
        while (block < blocks() && reader.decompress(block, 1, scratch, 0) == 1) {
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

    /** The number of blocks that are not empty. */
    public int blocks() {
        return (int) Math.ceilDiv(length, blockBytes);
    }

    public int blockAt(long position) {
        return (int) (position / blockBytes);
    }

    public long positionOf(int block) {
        return Math.min(length, (long) block * blockBytes);
    }

    public long offsetOf(int block) {
        return offsets[block];
    }

    /** Whether the table gives the block a possible size and a place inside the file. */
    boolean hasValidBlock(int block) {
        long size = offsets[block + 1] - offsets[block];
        return offsets[block] >= 0 && size > 0 && size <= 2L * blockBytes + 256 && offsets[block + 1] <= file.size();
    }

    /** Whether the file was cut before the end of this block. */
    public boolean isCutAt(int block) {
        return !isClosed && offsets[block + 1] > file.size();
    }

    /** Where to report a problem at this position: at the offset of its block. */
    public Problem.Offset placeOf(long position) {
        return new Problem.Offset(Math.clamp(offsets[blockAt(position)], 0, file.size()));
    }

    /** Godot's compression modes, in the order of their ids. */
    public enum Codec {
        FASTLZ,
        DEFLATE,
        ZSTANDARD,
        GZIP;

        /** Godot pads a shorter block with zeros before it gives it to FastLZ. */
        private static final int SHORTEST_FASTLZ_BLOCK = 16;

        /**
         * Returns whether the block decompresses to exactly {@code size} bytes. Both arrays need {@link
         * FastLzDecompressor#SLACK} spare bytes, and those of {@code out} may be overwritten.
         */
        boolean decompress(byte[] packed, int from, int length, byte[] out, int start, int size) {
            return switch (this) {
                case FASTLZ -> {
                    int padded = Math.max(size, SHORTEST_FASTLZ_BLOCK);
                    yield FastLzDecompressor.decompress(packed, from, length, out, start, padded) == padded;
                }
                case DEFLATE, GZIP -> inflate(new ByteArrayInputStream(packed, from, length), out, start, size);
                case ZSTANDARD -> Zstandard.decompress(packed, from, length, out, start, size);
            };
        }

        private boolean inflate(InputStream packed, byte[] out, int start, int size) {
            try (InputStream in = this == GZIP ? new GZIPInputStream(packed) : new InflaterInputStream(packed)) {
                return in.readNBytes(out, start, size) == size && in.read() < 0;
            } catch (IOException damaged) {
                return false;
            }
        }

        /** A class of its own, so that the library loads only for a log that needs it. */
        private static final class Zstandard {
            static boolean decompress(byte[] packed, int from, int length, byte[] out, int start, int size) {
                try {
                    return new ZstdDecompressor().decompress(packed, from, length, out, start, size) == size;
                } catch (RuntimeException damaged) {
                    // The library reports bad input through several unchecked types.
                    return false;
                }
            }
        }
    }
}
