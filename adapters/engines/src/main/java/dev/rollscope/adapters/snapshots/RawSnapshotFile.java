package dev.rollscope.adapters.snapshots;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.stream.IntStream;

/** One frame's bytes on disk. */
final class RawSnapshotFile implements StateRef {
    private static final int MAX_BYTES = 64 << 20;
    private static final String CHANGED = "the file has changed since it was opened";

    private final LogFile file;
    private final SnapshotLayout layout;
    private final boolean layoutFits;
    private final long digest;

    /** With {@code layoutFits}, which says that it fits other snapshots, one that ends too soon was cut short. */
    RawSnapshotFile(LogFile file, SnapshotLayout layout, boolean layoutFits, boolean mayBeBlank)
            throws UnreadableException {
        this.file = file;
        this.layout = layout;
        this.layoutFits = layoutFits;
        byte[] bytes = bytesOf(file);
        if (bytes.length == 0 || (!mayBeBlank && isBlank(bytes))) {
            throw damaged(file, "it is empty or all zeros, as after a crash or a power cut");
        }
        digest = digestOf(bytes);
    }

    static boolean isBlank(LogFile file) {
        try {
            return isBlank(bytesOf(file));
        } catch (UnreadableException _) {
            return false;
        }
    }

    private static boolean isBlank(byte[] bytes) {
        return IntStream.range(0, bytes.length).allMatch(at -> bytes[at] == 0);
    }

    static byte[] bytesOf(LogFile file) throws UnreadableException {
        if (file.size() > MAX_BYTES || !file.origin(0).trusted()) {
            throw damaged(
                    file,
                    file.size() > MAX_BYTES
                            ? "it is larger than the limit of 64 MiB for a snapshot"
                            : "it did not unpack whole");
        }
        byte[] bytes = new byte[(int) file.size()];
        try {
            if (file.read(0, bytes, 0, bytes.length) < bytes.length) {
                throw damaged(file, CHANGED);
            }
        } catch (IOException e) {
            throw damaged(file, "it cannot be read: " + e.getMessage());
        }
        return bytes;
    }

    private static long digestOf(byte[] bytes) {
        return Hashing.komihash5_0().hashBytesToLong(bytes) | 1;
    }

    private static UnreadableException damaged(LogFile file, String cause) {
        return new UnreadableException(file.problem(Problem.Place.WHOLE_FILE, Problem.Severity.DAMAGE, cause));
    }

    @Override
    public Value read() throws UnreadableException {
        byte[] bytes = bytesOf(file);
        if (digestOf(bytes) != digest) {
            throw damaged(file, CHANGED);
        }
        SnapshotLayout.Decoded decoded = layout.decode(bytes);
        if (decoded.tooLarge()) {
            throw damaged(file, decoded.misfit().orElseThrow());
        }
        if (decoded.truncated() && layoutFits) {
            throw damaged(file, "it seems cut short, since " + decoded.misfit().orElseThrow());
        }
        return decoded.state();
    }

    @Override
    public long digest() {
        return digest;
    }

    /** As for text of the same fields, since bytes decode to far more than they take. */
    @Override
    public int byteLength() {
        return 4 * (int) file.size();
    }
}
