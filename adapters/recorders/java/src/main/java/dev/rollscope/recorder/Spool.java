package dev.rollscope.recorder;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Numbers the records and hands them to the output, directly or through a queue. Its caller holds a lock. */
final class Spool {
    /** Rollscope reads none that is longer. */
    private static final int LONGEST_LINE = 32 << 20;

    private final Output output;
    private final @Nullable WriteQueue queue;
    private final RecordText gap = new RecordText();
    private long nextNumber;
    private long dropped;
    private boolean closed;

    Spool(OutputStream out) {
        output = new Output(out);
        queue = null;
    }

    Spool(OutputStream out, Recorder.WhenFull whenFull, int queueBytes) {
        output = new Output(out);
        queue = new WriteQueue(output, whenFull, queueBytes);
    }

    boolean isQueued() {
        return queue != null;
    }

    boolean isClosed() {
        return closed;
    }

    void countDropped() {
        dropped++;
    }

    /** A record that must be kept makes the queue grow. The record is used up. */
    void add(RecordText record, boolean mustKeep) {
        if (closed) {
            return;
        }
        if (record.length() + RecordText.LONGEST_ENDING > LONGEST_LINE) {
            record.shed();
        }
        if (queue != null && !queue.makeRoom(record, mustKeep)) {
            dropped++;
            return;
        }
        if (dropped > 0) {
            gap.clear();
            emit(gap.appendGap(dropped), dropped);
            dropped = 0;
        }
        emit(record, 1);
    }

    /** {@code records} is how many of the game's records it accounts for. */
    private void emit(RecordText record, long records) {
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
