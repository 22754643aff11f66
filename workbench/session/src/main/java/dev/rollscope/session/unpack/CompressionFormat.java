package dev.rollscope.session.unpack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.XZInputStream;

/**
 * How a file is compressed or archived, told from its first bytes. The detection of commons-compress is not used: it
 * slows every start, and takes text that begins with "x^" for deflate.
 */
enum CompressionFormat {
    GZIP,
    XZ,
    ZSTANDARD,
    BZIP2,
    ZIP,
    TAR,
    /** 7z, RAR or LZ4. */
    UNSUPPORTED,
    NONE;

    private static final int TAR_MAGIC_AT = 257;
    private static final int BUFFER_BYTES = 64 * 1024;

    /** Twice what {@code xz -9} needs. Without a limit, a file could demand gigabytes. */
    private static final int XZ_MEMORY_KIB = 130 * 1024;

    static CompressionFormat of(byte[] head) {
        String start = new String(head, 0, Math.min(head.length, 2 * TAR_MAGIC_AT), ISO_8859_1);
        if (start.startsWith("ustar\0", TAR_MAGIC_AT) || start.startsWith("ustar  \0", TAR_MAGIC_AT)) {
            return TAR;
        } else if (start.startsWith("\037\213")) {
            return GZIP;
        } else if (start.startsWith("PK\3\4") || start.startsWith("PK\5\6")) {
            return ZIP;
        } else if (start.startsWith("\3757zXZ")) {
            return XZ;
        } else if (start.startsWith("(\265/\375")) {
            return ZSTANDARD;
        } else if (start.startsWith("BZh") && start.startsWith("1AY&SY", 4)) {
            return BZIP2;
        }
        boolean other = start.startsWith("7z\274\257") || start.startsWith("Rar!") || start.startsWith("\4\"M\030");
        return other ? UNSUPPORTED : NONE;
    }

    /** Only for the formats that compress a single stream. */
    InputStream expand(InputStream packed) throws IOException {
        return this == GZIP ? new GZIPInputStream(packed, BUFFER_BYTES) : Libraries.expand(this, packed);
    }

    /** A separate class, so that these libraries are loaded only when such a file is met. */
    private static final class Libraries {
        static InputStream expand(CompressionFormat compression, InputStream packed) throws IOException {
            InputStream in = new BufferedInputStream(packed, BUFFER_BYTES);
            return switch (compression) {
                case XZ -> new XZInputStream(in, XZ_MEMORY_KIB);
                case ZSTANDARD -> new ZstdInputStream(in);
                case BZIP2 -> new BZip2CompressorInputStream(in, true);
                default -> throw new IllegalArgumentException(compression + " is not a single stream");
            };
        }
    }
}
