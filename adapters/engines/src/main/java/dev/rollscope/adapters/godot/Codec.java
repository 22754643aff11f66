package dev.rollscope.adapters.godot;

import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** The compressions of Godot's container. */
enum Codec {
    FASTLZ,
    DEFLATE,
    ZSTANDARD,
    GZIP;

    static final List<Codec> BY_ID = List.of(FASTLZ, DEFLATE, ZSTANDARD, GZIP);

    /** Godot pads a shorter block with zeros before it gives it to FastLZ. */
    private static final int SHORTEST_FASTLZ_BLOCK = 16;

    /**
     * Whether the block expands to exactly {@code size} bytes. Both arrays need {@link FastLz#SLACK} spare bytes, and
     * those of {@code out} may be overwritten.
     */
    boolean expand(byte[] packed, int from, int length, byte[] out, int start, int size) {
        return switch (this) {
            case FASTLZ -> {
                int padded = Math.max(size, SHORTEST_FASTLZ_BLOCK);
                yield FastLz.expand(packed, from, length, out, start, padded) == padded;
            }
            case DEFLATE, GZIP -> inflate(new ByteArrayInputStream(packed, from, length), out, start, size);
            case ZSTANDARD -> Zstandard.expand(packed, from, length, out, start, size);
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
        static boolean expand(byte[] packed, int from, int length, byte[] out, int start, int size) {
            try {
                return new ZstdDecompressor().decompress(packed, from, length, out, start, size) == size;
            } catch (RuntimeException damaged) {
                // The library reports bad input through several unchecked types.
                return false;
            }
        }
    }
}
