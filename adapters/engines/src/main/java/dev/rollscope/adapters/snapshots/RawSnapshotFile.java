package dev.rollscope.adapters.snapshots;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.support.dump.LogByteRange;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.model.value.Value;
import java.util.stream.IntStream;

/**
 * One frame's snapshot on disk.
 *
 * @param layoutFits whether the layout fits other snapshots, in which case one that ends too soon was cut short
 */
record RawSnapshotFile(LogFile file, SnapshotLayout layout, boolean layoutFits, long digest) implements StateRef {
    private static final int MAX_BYTES = 64 << 20;

    static RawSnapshotFile index(LogFile file, SnapshotLayout layout, boolean layoutFits, boolean mayBeBlank)
            throws UnreadableException {
        byte[] bytes = bytesOf(file);
        if (bytes.length == 0 || (!mayBeBlank && isBlank(bytes))) {
            throw range(file).damaged("it is empty or all zeros, as after a crash or a power cut");
        }
        return new RawSnapshotFile(file, layout, layoutFits, digestOf(bytes));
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
        if (file.size() > MAX_BYTES) {
            throw range(file).damaged("it is larger than the limit of 64 MiB for a snapshot");
        }
        if (!file.origin(0).trusted()) {
            throw range(file).damaged("it did not unpack whole");
        }
        return range(file).read(_ -> true);
    }

    private static long digestOf(byte[] bytes) {
        return Hashing.komihash5_0().hashBytesToLong(bytes) | 1;
    }

    private static LogByteRange range(LogFile file) {
        return new LogByteRange(file, Problem.Place.WHOLE_FILE, 0, (int) file.size());
    }

    @Override
    public Value read() throws UnreadableException {
        SnapshotLayout.Decoded decoded = layout.decode(range(file).read(bytes -> digestOf(bytes) == digest));
        if (decoded.tooLarge()) {
            throw range(file).damaged(decoded.misfit().orElseThrow());
        }
        if (decoded.truncated() && layoutFits) {
            throw range(file)
                    .damaged("it seems cut short, since " + decoded.misfit().orElseThrow());
        }
        return decoded.state();
    }

    /** Scaled to the size of the same state as text, from which the cache estimates memory. */
    @Override
    public int byteLength() {
        return 4 * (int) file.size();
    }
}
