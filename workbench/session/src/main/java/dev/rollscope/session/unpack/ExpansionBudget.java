package dev.rollscope.session.unpack;

import dev.rollscope.analysis.text.NumberFormatter;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;

/** What is left of one file's {@link ExpansionLimits}. Thread-safe. */
public final class ExpansionBudget {
    private final long maxBytes;
    private final int maxEntries;
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong entries = new AtomicLong();

    public ExpansionBudget(ExpansionLimits limits, long packedBytes) {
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
}
