package dev.rollscope.recorder;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Carries whole lines to a stream that may stall. The game fills one buffer while a thread writes the other. */
final class BackgroundWriteQueue {
    static final int TIMEOUT_MILLIS = 2000;

    private static final int SMALLEST_QUEUE = 1024;
    private static final int LARGEST_QUEUE = 256 << 20;
    private static final int LARGEST_RESERVE = 1 << 20;
    private static final int FLUSH_MILLIS = 20;
    private static final int LONGEST_GAP_RECORD = 80;

    private final Object lock = new Object();
    private final LogStreamWriter output;
    private final boolean waits;
    private final int room;

    /** States leave this much of a buffer free, for hashes and inputs. */
    private final int reserve;

    private byte[] filling;
    private int filled;
    private long firstNumber;
    private long records;
    private boolean wanted;
    private boolean writing;
    private boolean stuck;
    private boolean closing;
    private boolean stopped;

    /** The thread that last waited was interrupted meanwhile. */
    private boolean interrupted;

    BackgroundWriteQueue(LogStreamWriter output, Recorder.WhenFull whenFull, int queueBytes) {
        if (queueBytes < SMALLEST_QUEUE) {
            throw new IllegalArgumentException("The queue must hold at least " + SMALLEST_QUEUE + " bytes.");
        }
        this.output = output;
        waits = whenFull == Recorder.WhenFull.WAIT;
        room = queueBytes / 2;
        reserve = Math.min(room, LARGEST_RESERVE);
        filling = new byte[room + reserve];
        Thread writer = new Thread(this::drain, "rollscope-recorder");
        writer.setDaemon(true);
        writer.start();
    }

    /** Whether the queue can take the record, if need be without its state. */
    boolean makeRoom(RecordByteBuffer record, boolean mustKeep) {
        synchronized (lock) {
            while (waits && !stopped && filled > 0 && spareAfter(record) < reserve) {
                awaitWriter();
            }
            restoreInterrupt();
            if (spareAfter(record) < reserve && (waits || mustKeep) && filled < LARGEST_QUEUE) {
                filling = Arrays.copyOf(filling, 2 * filled + needs(record) + room + reserve);
            }
            if (spareAfter(record) < reserve) {
                record.shed();
            }
            return spareAfter(record) >= 0;
        }
    }

    private static int needs(RecordByteBuffer record) {
        return LONGEST_GAP_RECORD + record.length() + RecordByteBuffer.LONGEST_ENDING;
    }

    private int spareAfter(RecordByteBuffer record) {
        return filling.length - filled - needs(record);
    }

    void add(RecordByteBuffer record, long number, long accountsFor) {
        synchronized (lock) {
            if (filling.length - filled < record.length()) {
                // The writer has since taken a buffer that had grown, and left a smaller one.
                filling = Arrays.copyOf(filling, filled + record.length() + room + reserve);
            }
            if (filled == 0) {
                firstNumber = number;
            }
            System.arraycopy(record.bytes(), 0, filling, filled, record.length());
            filled += record.length();
            records += accountsFor;
            if (filled > room / 2) {
                wakeWriter();
            }
        }
    }

    /** Waits until the queue has been written. After a timeout, it does not wait again until the stream moves. */
    void flush() {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(TIMEOUT_MILLIS);
        synchronized (lock) {
            while (!stuck && (writing || filled > 0)) {
                awaitWriter();
                stuck = System.nanoTime() - deadline > 0;
            }
            restoreInterrupt();
        }
    }

    void close() {
        synchronized (lock) {
            closing = true;
            while (!stopped) {
                awaitWriter();
            }
            restoreInterrupt();
        }
    }

    /** An interrupt is a usual way to stop a game, and must not cost the log its end. */
    private void awaitWriter() {
        if (filled > 0 || closing) {
            wakeWriter();
        }
        interrupted |= !pause();
    }

    private void restoreInterrupt() {
        if (interrupted) {
            interrupted = false;
            Thread.currentThread().interrupt();
        }
    }

    /** Returns false if it was interrupted. */
    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private boolean pause() {
        try {
            lock.wait(FLUSH_MILLIS);
            return true;
        } catch (InterruptedException e) {
            return false;
        }
    }

    private void wakeWriter() {
        if (!wanted) {
            wanted = true;
            lock.notifyAll();
        }
    }

    private void drain() {
        try {
            byte[] spare = new byte[room + reserve];
            for (boolean last = false; !last; ) {
                byte[] lines;
                int length;
                long first;
                long count;
                synchronized (lock) {
                    writing = false;
                    stuck = false;
                    lock.notifyAll();
                    if (!wanted) {
                        pause();
                    }
                    lines = filling;
                    length = filled;
                    first = firstNumber;
                    count = records;
                    filling = spare;
                    filled = 0;
                    records = 0;
                    wanted = false;
                    writing = length > 0;
                    last = closing;
                    lock.notifyAll();
                }
                if (length > 0) {
                    output.write(lines, length, first, count);
                }
                spare = lines;
            }
        } finally {
            synchronized (lock) {
                writing = false;
                stopped = true;
                lock.notifyAll();
            }
        }
    }
}
