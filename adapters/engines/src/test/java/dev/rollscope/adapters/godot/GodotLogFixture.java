package dev.rollscope.adapters.godot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.godot.container.GodotCompressedFile.Codec;
import dev.rollscope.adapters.godot.variant.GodotLogDialect;
import io.airlift.compress.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;

/** Writes a binary log: records in a compressed container. */
public final class GodotLogFixture {
    public static final int BLOCK_BYTES = 1_024;

    private final GodotLogDialect dialect;
    private final ByteArrayOutputStream stream = new ByteArrayOutputStream();

    public GodotLogFixture(GodotLogDialect dialect, long peer) {
        this.dialect = dialect;
        add(GodotTestVariant.dictionary()
                .put("log_type", 0)
                .put("peer_id", peer)
                .put("match_info", GodotTestVariant.dictionary().put("map", 7)));
    }

    public static GodotTestVariant.Dictionary step(long tick) {
        return GodotTestVariant.dictionary().put("frame_type", 1).put("tick", tick);
    }

    GodotLogFixture add(GodotTestVariant record) {
        byte[] bytes = record.encode(dialect);
        GodotTestVariant.word(stream, bytes.length);
        stream.writeBytes(bytes);
        return this;
    }

    public GodotLogFixture frame(GodotTestVariant.Dictionary frame) {
        return add(frame.put("log_type", 1));
    }

    public GodotLogFixture state(long tick, GodotTestVariant state) {
        return add(GodotTestVariant.dictionary()
                .put("log_type", 2)
                .put("tick", tick)
                .put("state", state));
    }

    GodotLogFixture input(long tick, GodotTestVariant players) {
        return add(GodotTestVariant.dictionary()
                .put(GodotTestVariant.stringName("log_type"), GodotTestVariant.of(3))
                .put("tick", tick)
                .put("input", players));
    }

    public byte[] stream() {
        return stream.toByteArray();
    }

    public byte[] bytes() {
        return pack(stream(), Codec.FASTLZ);
    }

    public static byte[] pack(byte[] stream, Codec codec) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ByteArrayOutputStream blocks = new ByteArrayOutputStream();
        file.writeBytes("GCPF".getBytes(UTF_8));
        GodotTestVariant.word(
                file, List.of("FASTLZ", "DEFLATE", "ZSTANDARD", "GZIP").indexOf(codec.name()));
        GodotTestVariant.word(file, BLOCK_BYTES);
        GodotTestVariant.word(file, stream.length);
        for (int from = 0; from <= stream.length; from += BLOCK_BYTES) {
            byte[] block =
                    compress(Arrays.copyOfRange(stream, from, Math.min(stream.length, from + BLOCK_BYTES)), codec);
            GodotTestVariant.word(file, block.length);
            blocks.writeBytes(block);
        }
        file.writeBytes(blocks.toByteArray());
        file.writeBytes("GCPF".getBytes(UTF_8));
        return file.toByteArray();
    }

    private static byte[] compress(byte[] block, Codec codec) {
        if (codec == Codec.FASTLZ) {
            return fastLz(Arrays.copyOf(block, Math.max(16, block.length)));
        }
        if (codec == Codec.ZSTANDARD) {
            byte[] packed = new byte[2 * BLOCK_BYTES];
            return Arrays.copyOf(
                    packed, new ZstdCompressor().compress(block, 0, block.length, packed, 0, packed.length));
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = codec == Codec.GZIP ? new GZIPOutputStream(packed) : new DeflaterOutputStream(packed)) {
            out.write(block);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    /** Greedy, and with literals of one byte. */
    public static byte[] fastLz(byte[] block) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Map<Integer, Integer> lastSeen = new HashMap<>();
        int at = 0;
        while (at < block.length) {
            Integer earlier = at + 4 > block.length
                    ? null
                    : lastSeen.put(ByteBuffer.wrap(block).getInt(at), at);
            if (earlier == null) {
                out.write(0);
                out.write(block[at++]);
                continue;
            }
            int length = 4;
            while (length < 264 && at + length < block.length && block[earlier + length] == block[at + length]) {
                length++;
            }
            int distance = at - earlier - 1;
            out.write(Math.min(7, length - 2) << 5 | distance >> 8);
            if (length >= 9) {
                out.write(length - 9);
            }
            out.write(distance);
            at += length;
        }
        return out.toByteArray();
    }
}
