package dev.rollscope.session.unpack;

import dev.rollscope.analysis.text.NumberFormatter;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;

/** Counts what one file expands to, nested archives included, so that it cannot fill the disk. Thread-safe. */
public final class DecompressionLimit {
    private final long maxBytes;
    private final int maxEntries;
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong entries = new AtomicLong();

    public DecompressionLimit(Limits limits, long packedBytes) {
        maxBytes = limits.bytesFor(packedBytes);
        maxEntries = limits.entries();
    }

    void checkRoomFor(long more) throws IOException {
        if (more > maxBytes - bytes.get()) {
            throw new IOException("it expands beyond the limit of " + NumberFormatter.whole(maxBytes >> 20)
                    + " MiB for a file of this size; unpack it yourself if you trust it");
        }
    }

    void spendBytes(long count) throws IOException {
        checkRoomFor(count);
        bytes.addAndGet(count);
    }

    void spendEntries(int count) throws IOException {
        if (entries.addAndGet(count) > maxEntries) {
            throw new IOException("it holds more than the limit of " + NumberFormatter.whole(maxEntries) + " entries");
        }
    }

    /** A file may expand to {@code baseBytes} plus {@code ratio} times its size, but never beyond {@code maxBytes}. */
    public record Limits(long baseBytes, int ratio, long maxBytes, int entries) {
        public static final Limits DEFAULT = new Limits(512L << 20, 400, 32L << 30, 100_000);

        long bytesFor(long packedBytes) {
            return Math.min(maxBytes, baseBytes + ratio * Math.min(packedBytes, maxBytes));
        }
    }
}
