package dev.rollscope.recorder;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Writes whole lines to the stream. What a failed write loses becomes a gap once writing works again. */
final class LogStreamWriter {
    private final OutputStream out;
    private final RecordByteBuffer gap = new RecordByteBuffer();
    private final AtomicBoolean failed = new AtomicBoolean();
    private long lost;
    private @Nullable IOException failure;

    LogStreamWriter(OutputStream out) {
        this.out = out;
    }

    /** {@code records} is how many of the game's records are lost if this write fails. */
    void write(byte[] lines, int length, long firstNumber, long records) {
        // An interrupt closes a stream that is backed by a channel.
        boolean interrupted = Thread.interrupted();
        try {
            if (lost > 0) {
                // The failed write may have stopped in the middle of a line.
                gap.clear();
                gap.append('\n');
                gap.appendGap(lost).finish(firstNumber - 1);
                out.write(gap.bytes(), 0, gap.length());
                lost = 0;
            }
            out.write(lines, 0, length);
            out.flush();
        } catch (IOException | RuntimeException e) {
            failure = e instanceof IOException known ? known : new IOException(e);
            lost += records;
            failed.set(true);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Whether a write has failed since this was last asked. */
    boolean takeFailure() {
        return failed.getAndSet(false);
    }

    void close() throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            out.close();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
