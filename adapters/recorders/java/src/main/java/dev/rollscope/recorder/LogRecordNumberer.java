package dev.rollscope.recorder;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Numbers the records and hands them to the output, directly or through a queue. Its caller holds a lock. */
final class LogRecordNumberer {
    /** Rollscope refuses longer lines. */
    private static final int LONGEST_LINE = 32 << 20;

    private final LogStreamWriter output;
    private final @Nullable BackgroundWriteQueue queue;
    private final RecordByteBuffer gap = new RecordByteBuffer();
    private @Nullable StateDeltaEncoder deltas;
    private long nextNumber;
    private long dropped;
    private boolean closed;

    LogRecordNumberer(OutputStream out) {
        output = new LogStreamWriter(out);
        queue = null;
    }

    LogRecordNumberer(OutputStream out, Recorder.WhenFull whenFull, int queueBytes) {
        output = new LogStreamWriter(out);
        queue = new BackgroundWriteQueue(output, whenFull, queueBytes);
    }

    boolean isQueued() {
        return queue != null;
    }

    boolean isClosed() {
        return closed;
    }

    void useDeltas() {
        deltas = deltas == null ? new StateDeltaEncoder() : deltas;
    }

    /** The next state is written whole. */
    void forgetBase() {
        if (deltas != null) {
            deltas.forgetBase();
        }
    }

    void countDropped() {
        dropped++;
    }

    /** The queue grows for a record that must be kept. The record's buffer is overwritten. */
    void add(RecordByteBuffer record, boolean mustKeep) {
        if (closed) {
            return;
        }
        if (record.length() + RecordByteBuffer.LONGEST_ENDING > LONGEST_LINE) {
            record.shed();
        }
        if (deltas != null && (output.takeFailure() || dropped > 0)) {
            deltas.forgetBase();
        }
        RecordByteBuffer written = deltas != null && record.states > 0 ? deltas.shorten(record) : record;
        if (queue != null && !queue.makeRoom(written, mustKeep)) {
            dropped++;
            return;
        }
        if (dropped > 0) {
            gap.clear();
            emit(gap.appendGap(dropped), dropped);
            dropped = 0;
        }
        if (deltas != null && written.states > 0) {
            deltas.keepBase();
        }
        emit(written, 1);
    }

    /** {@code records} is 1, or for a gap the number of records that were dropped. */
    private void emit(RecordByteBuffer record, long records) {
        record.finish(nextNumber);
        if (queue == null) {
            output.write(record.bytes(), record.length(), nextNumber, records);
        } else {
            queue.add(record, nextNumber, records);
        }
        nextNumber++;
    }

    void flush() {
        if (queue != null) {
            queue.flush();
        }
    }

    void close() throws IOException {
        closed = true;
        if (queue != null) {
            queue.close();
        }
        output.close();
    }
}
