package dev.rollscope.recorder;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries whole lines from the game's thread to the disk. The game fills one buffer while the other is written. */
final class Spool {
    private static final int SMALLEST_QUEUE = 1024;
    private static final int LARGEST_QUEUE = 256 << 20;
    private static final int FLUSH_MILLIS = 200;
    private static final int LONGEST_GAP_RECORD = 48;

    private final Object lock = new Object();
    private final OutputStream out;
    private final Thread writer = new Thread(this::drain, "rollscope-recorder");
    private final int capacity;
    private final Line gapInQueue = new Line(this::enqueue);

    private boolean waits;
    private long dropped;

    private byte[] filling;
    private int filled;
    private boolean wanted;
    private boolean closing;
    private volatile @Nullable IOException failure;

    Spool(OutputStream out, Recorder.WhenFull whenFull, int queueBytes) {
        if (queueBytes < SMALLEST_QUEUE) {
            throw new IllegalArgumentException("The queue must hold at least " + SMALLEST_QUEUE + " bytes.");
        }
        this.out = out;
        waits = whenFull == Recorder.WhenFull.WAIT;
        capacity = queueBytes / 2;
        filling = new byte[capacity];
        writer.setDaemon(true);
        writer.start();
    }

    void countDropped() {
        dropped++;
    }

    void stopDropping() {
        waits = true;
    }

    void add(byte[] line, int length) {
        int needed = length + (dropped > 0 ? LONGEST_GAP_RECORD : 0);
        synchronized (lock) {
            if (!makeRoom(needed)) {
                dropped++;
                return;
            }
            if (dropped > 0) {
                writeGap(gapInQueue, dropped);
                dropped = 0;
            }
            enqueue(line, length);
            if (filled > capacity / 2) {
                wakeWriter();
            }
        }
    }

    /** For a record that must be kept, which makes the queue grow. */
    void addGrowing(byte[] line, int length) {
        synchronized (lock) {
            if (filled < LARGEST_QUEUE && filling.length - filled < length + capacity) {
                filling = Arrays.copyOf(filling, 2 * filled + length + capacity);
            }
            add(line, length);
        }
    }

    private boolean makeRoom(int needed) {
        boolean interrupted = false;
        while (waits && filled > 0 && filled + needed > filling.length) {
            wakeWriter();
            try {
                lock.wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (waits && needed > filling.length) {
            filling = new byte[needed];
        }
        return filled + needed <= filling.length;
    }

    private void enqueue(byte[] line, int length) {
        System.arraycopy(line, 0, filling, filled, length);
        filled += length;
    }

    private void wakeWriter() {
        if (!wanted) {
            wanted = true;
            lock.notifyAll();
        }
    }

    private static void writeGap(Line line, long count) {
        line.begin().put("type", "gap").put("count", count).write();
    }

    private void drain() {
        byte[] writing = new byte[capacity];
        long lost = 0;
        for (boolean last = false; !last; ) {
            int length;
            synchronized (lock) {
                awaitWork();
                byte[] full = filling;
                filling = writing;
                writing = full;
                length = filled;
                filled = 0;
                wanted = false;
                last = closing;
                lock.notifyAll();
            }
            lost = length == 0 ? lost : write(writing, length, lost);
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Waking early only writes early.
    private void awaitWork() {
        try {
            if (!wanted) {
                lock.wait(FLUSH_MILLIS);
            }
        } catch (InterruptedException e) {
            wanted = true;
        }
    }

    /** Returns how many lines have been lost since the last write that worked. */
    private long write(byte[] lines, int length, long lost) {
        try {
            if (lost > 0) {
                // The failed write may have stopped in the middle of a line.
                ByteArrayOutputStream gap = new ByteArrayOutputStream();
                gap.write('\n');
                writeGap(new Line((bytes, count) -> gap.write(bytes, 0, count)), lost);
                gap.writeTo(out);
            }
            out.write(lines, 0, length);
            out.flush();
            return 0;
        } catch (IOException | RuntimeException e) {
            failure = e instanceof IOException known ? known : new IOException(e);
            return lost
                    + IntStream.range(0, length).filter(at -> lines[at] == '\n').count();
        }
    }

    void close() throws IOException {
        synchronized (lock) {
            closing = true;
            wakeWriter();
        }
        // An interrupt is a usual way to stop a game, and must not cost the log its end.
        boolean interrupted = false;
        while (writer.isAlive()) {
            try {
                writer.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        try {
            out.close();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        IOException failed = failure;
        if (failed != null) {
            throw failed;
        }
    }
}
