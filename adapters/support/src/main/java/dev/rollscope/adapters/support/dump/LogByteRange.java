package dev.rollscope.adapters.support.dump;

import dev.rollscope.model.Problem;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import java.io.IOException;
import java.util.function.Predicate;
import java.util.zip.CRC32C;

/** Bytes of a log that stay on disk until they are needed. A problem with them is reported at {@code place}. */
public record LogByteRange(LogFile file, Problem.Place place, long offset, int length) {
    public static int checksum(byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }

    /** Reads the bytes again, and fails unless they still have the {@link #checksum} that they had when indexed. */
    public byte[] read(int checksum) throws UnreadableException {
        return read(bytes -> checksum(bytes, 0, length) == checksum);
    }

    /** Reads the bytes again, for an adapter that has its own way to tell that they are unchanged. */
    public byte[] read(Predicate<byte[]> unchanged) throws UnreadableException {
        byte[] bytes = new byte[length];
        try {
            if (file.read(offset, bytes, 0, length) < length || !unchanged.test(bytes)) {
                throw damaged(LogLineRange.CHANGED);
            }
            return bytes;
        } catch (IOException e) {
            throw damaged(LogLineRange.cannotReread(e));
        }
    }

    public UnreadableException damaged(String cause) {
        return new UnreadableException(file.problem(place, Problem.Severity.DAMAGE, cause));
    }
}
