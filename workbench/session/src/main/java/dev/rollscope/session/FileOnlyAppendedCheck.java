package dev.rollscope.session;

import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.session.io.FileChangeStamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Remembers enough of a file to tell later whether it has only been appended to.
 *
 * @param checksum of its first and last bytes
 */
record FileOnlyAppendedCheck(FileChangeStamp version, long checksum) {
    private static final int CHECKED_BYTES = 16 * 1024;

    /** Returns {@code earlier} without reading the file, if its size and time are unchanged. */
    static FileOnlyAppendedCheck of(Path file, @Nullable FileOnlyAppendedCheck earlier) throws IOException {
        FileChangeStamp now = FileChangeStamp.read(file);
        return earlier != null && earlier.version.equals(now)
                ? earlier
                : new FileOnlyAppendedCheck(now, checksum(file, now.size()));
    }

    /** Whether the file still starts with the same bytes. A deleted file does not count as overwritten. */
    boolean hasOnlyGrown(Path file) {
        try {
            return checksum(file, version.size()) == checksum;
        } catch (IOException _) {
            return true;
        }
    }

    private static long checksum(Path file, long size) throws IOException {
        try (LogFile content = LogFile.open(file, 0)) {
            return checksum(content, size);
        }
    }

    /** Covers both ends of the first {@code size} bytes. */
    static long checksum(LogFile content, long size) throws IOException {
        CRC32C crc = new CRC32C();
        int length = (int) Math.min(size, CHECKED_BYTES);
        byte[] block = new byte[length];
        crc.update(block, 0, content.read(0, block, 0, length));
        crc.update(block, 0, content.read(size - length, block, 0, length));
        return crc.getValue();
    }
}
