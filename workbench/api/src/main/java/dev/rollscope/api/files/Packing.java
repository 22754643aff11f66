package dev.rollscope.api.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** How a file is packed, by its first bytes. */
enum Packing {
    GZIP,
    ZIP,
    /** Tar, xz, Zstandard, 7z or RAR. A tar of text logs could otherwise pass for one damaged log. */
    UNSUPPORTED,
    NONE;

    private static final int TAR_MAGIC_AT = 257;

    static Packing of(byte[] head) {
        String start = new String(head, 0, Math.min(head.length, 2 * TAR_MAGIC_AT), ISO_8859_1);
        if (start.startsWith("\037\213")) {
            return GZIP;
        }
        if (start.startsWith("PK\3\4") || start.startsWith("PK\5\6")) {
            return ZIP;
        }
        boolean other = start.startsWith("ustar\0", TAR_MAGIC_AT)
                || start.startsWith("ustar  \0", TAR_MAGIC_AT)
                || start.startsWith("\3757zXZ")
                || start.startsWith("(\265/\375")
                || start.startsWith("7z\274\257")
                || start.startsWith("Rar!");
        return other ? UNSUPPORTED : NONE;
    }
}
