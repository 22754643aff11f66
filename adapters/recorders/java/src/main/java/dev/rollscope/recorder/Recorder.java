package dev.rollscope.recorder;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Writes one peer's log. Each method begins a record with the fields that its type requires; add the others to the
 * {@link Line} and finish with {@link Line#write}. Use it from one thread. It allocates nothing once its buffers have
 * grown. A file has each record when {@code write} returns, so a crash loses none.
 */
public final class Recorder implements Closeable {
    public static final int DEFAULT_QUEUE_BYTES = 4 << 20;

    private static final int COUNTED_FRAMES = 1024;

    /** What happens when a queue is full, because its stream is not keeping up. */
    public enum WhenFull {
        /** States are shed first. Then whole records are dropped, and a {@code gap} record says so. */
        DROP,
        /** The game waits for room. */
        WAIT
    }

    private enum RecordKind {
        OTHER,
        PASS,
        RESTORE,
        SNAPSHOT
    }

    private final LogRecordNumberer sequencer;
    private final @Nullable Path path;
    private final Line line = new Line(this::submit);
    private final Line discarded = new Line(record -> {});
    private final CallTraceBuffer calls = new CallTraceBuffer();

    /** Keeps a crash handler and the game's thread from using the held states or the output at once. */
    private final ReentrantLock outputLock = new ReentrantLock();

    private final JvmExitHook exitHook = new JvmExitHook(this::reportCrash);

    /** How many passes each recent frame has had. A snapshot names its pass by that number. */
    private final int[] counts = new int[COUNTED_FRAMES];

    private final long[] countedFrames = new long[COUNTED_FRAMES];
    private @Nullable FlightRecorderBuffer flight;
    private boolean holding;
    private boolean mustKeep;
    private long heldFrame;
    private long passFrame;
    private RecordKind kind = RecordKind.OTHER;
    private boolean tracing;

    /** While a driver runs the game's code, the records that the game itself begins are left out. */
    boolean muted;

    /**
     * Takes over the stream and closes it in the end. A {@link FileOutputStream} to a file is written directly, as is
     * any
     * stream with {@link WhenFull#WAIT}. Any other gets the queue.
     */
    public Recorder(OutputStream out, WhenFull whenFull, int queueBytes) {
        this(
                whenFull == WhenFull.WAIT || UniqueLogFileCreator.isFile(out)
                        ? new LogRecordNumberer(out)
                        : new LogRecordNumberer(out, whenFull, queueBytes),
                null);
    }

    private Recorder(LogRecordNumberer sequencer, @Nullable Path path) {
        this.sequencer = sequencer;
        this.path = path;
        if (sequencer.isQueued()) {
            exitHook.add();
        }
    }

    /** Always writes through a queue to a thread of its own. A hard crash loses what is still queued. */
    public static Recorder queued(OutputStream out, WhenFull whenFull, int queueBytes) {
        return new Recorder(new LogRecordNumberer(out, whenFull, queueBytes), null);
    }

    /**
     * Creates a log file. It never overwrites: if {@code logs/ann.jsonl} exists, the log is {@code
     * logs/run-2/ann.jsonl}, and so on. It says so on standard error.
     */
    public static Recorder create(Path file) throws IOException {
        UniqueLogFileCreator log = UniqueLogFileCreator.createUnused(file);
        if (!log.path().equals(file)) {
            System.err.println("Rollscope: " + file + " exists, so this run's log is " + log.path());
        }
        return new Recorder(new LogRecordNumberer(log.out()), log.path());
    }

    /** The file that {@link #create} chose. Null for any other recorder. */
    public @Nullable Path path() {
        return path;
    }

    /** A further header starts a new match, and discards the states that flight mode holds. */
    public Line header(String match, String peer) {
        if (muted) {
            return discarded.begin();
        }
        Arrays.fill(counts, 0);
        calls.endPass(false);
        outputLock.lock();
        try {
            sequencer.forgetBase();
            if (flight != null) {
                flight.forget();
            }
        } finally {
            outputLock.unlock();
        }
        record("header");
        mustKeep = true;
        return line.put("version", 1).put("match", match).put("peer", peer);
    }

    /** One simulation of one frame. After a rollback, record each resimulated frame again. */
    public Line pass(long frame) {
        int slot = Math.floorMod(frame, COUNTED_FRAMES);
        counts[slot] = countedFrames[slot] == frame ? counts[slot] + 1 : 1;
        countedFrames[slot] = frame;
        if (kind == RecordKind.PASS && line.isOpen()) {
            // The calls are of two passes.
            calls.spoil();
        }
        passFrame = frame;
        return begin(RecordKind.PASS).put("frame", frame);
    }

    /** A player's real input became known. Add its {@code value}. */
    public Line input(long frame, String player) {
        return record("input").put("frame", frame).put("player", player);
    }

    /** The state after this frame was loaded. */
    public Line restore(long frame) {
        return begin(RecordKind.RESTORE).put("type", "restore").put("frame", frame);
    }

    /** The state of an earlier pass. Add its {@code state} or {@code blob}. */
    public Line snapshot(long frame) {
        return begin(RecordKind.SNAPSHOT).put("type", "snapshot").put("frame", frame);
    }

    public Line packet(boolean outgoing, String peer, int bytes) {
        return record("packet")
                .put("dir", outgoing ? "out" : "in")
                .put("peer", peer)
                .put("bytes", bytes);
    }

    /** A step in replicating an attribute. The op is {@code set}, {@code send}, {@code receive} or {@code apply}. */
    public Line sync(long frame, String op, String path) {
        return record("sync").put("frame", frame).put("op", op).put("path", path);
    }

    /** Add its {@code values}. */
    public Line metric() {
        return record("metric");
    }

    public Line mark(String name) {
        return record("mark").put("name", name);
    }

    /** From now on a {@code state} or {@code blob} is written as what changed since the last, where that is shorter. */
    public void useDeltas() {
        outputLock.lock();
        try {
            sequencer.useDeltas();
        } finally {
            outputLock.unlock();
        }
    }

    /** Turns {@link #trace(int)} on or off. Call it between frames. A driver does so itself. */
    public void traceCalls(boolean on) {
        if (!muted && tracing != on) {
            tracing = on;
            calls.forget();
        }
    }

    /**
     * Returns the value. While tracing is on, it also adds the caller's file and line and the value to the next pass's
     * {@code probes}. It then reads the stack, which allocates.
     */
    public int trace(int value) {
        if (tracing) {
            calls.add(CallTraceBuffer.site(1), value);
        }
        return value;
    }

    public long trace(long value) {
        if (tracing) {
            calls.add(CallTraceBuffer.site(1), value);
        }
        return value;
    }

    public float trace(float value) {
        if (tracing) {
            calls.addReal(CallTraceBuffer.site(1), value, true);
        }
        return value;
    }

    public double trace(double value) {
        if (tracing) {
            calls.addReal(CallTraceBuffer.site(1), value, false);
        }
        return value;
    }

    /** As {@link #trace(int)}, with the caller's own caller as the site. It is for a method such as {@code random}. */
    public int traceCaller(int value) {
        if (tracing) {
            calls.add(CallTraceBuffer.site(2), value);
        }
        return value;
    }

    public long traceCaller(long value) {
        if (tracing) {
            calls.add(CallTraceBuffer.site(2), value);
        }
        return value;
    }

    public float traceCaller(float value) {
        if (tracing) {
            calls.addReal(CallTraceBuffer.site(2), value, true);
        }
        return value;
    }

    public double traceCaller(double value) {
        if (tracing) {
            calls.addReal(CallTraceBuffer.site(2), value, false);
        }
        return value;
    }

    /** As {@link #trace(int)}, with a site that the game names. It never allocates, so it suits a shipped game. */
    public long traceAt(String site, long value) {
        if (tracing) {
            calls.add(site, value);
        }
        return value;
    }

    /**
     * Flight mode, for states too large to log on every pass: holds those of the last passes in memory, and logs those
     * of the
     * frames that are multiples of {@code everyFrames}.
     */
    public void fly(int heldPasses, int everyFrames) {
        if (!muted) {
            flight = new FlightRecorderBuffer(sequencer, heldPasses, everyFrames);
            exitHook.add();
        }
    }

    /** After a pass: add its {@code state} or {@code blob}. Outside flight mode it is logged at once. */
    public Line hold(long frame) {
        int slot = Math.floorMod(frame, COUNTED_FRAMES);
        Line held = snapshot(frame);
        holding = true;
        heldFrame = frame;
        return countedFrames[slot] == frame && counts[slot] > 0 ? held.put("pass", counts[slot]) : held;
    }

    /** Every frame up to this one has now been simulated with confirmed inputs. */
    public void confirm(long frame) {
        outputLock.lock();
        try {
            if (flight != null) {
                flight.confirm(frame);
            }
        } finally {
            outputLock.unlock();
        }
    }

    /** Logs every state that is held, and waits up to 2 s for a queue to be written, so the game may halt next. */
    public void reportDesync() {
        outputLock.lock();
        try {
            if (flight != null) {
                flight.releaseAll();
            }
            sequencer.flush();
        } finally {
            outputLock.unlock();
        }
    }

    /** Like {@link #reportDesync}, for the game's crash handler: on any thread, and in the middle of a record. It gives up
     * after 2 s if the game's thread is stuck in a write. It is called for you if the JVM exits before {@link #close}.
     */
    public void reportCrash() {
        boolean interrupted = Thread.interrupted();
        try {
            if (outputLock.tryLock(BackgroundWriteQueue.TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)) {
                try {
                    reportDesync();
                } finally {
                    outputLock.unlock();
                }
            }
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    Line record(String type) {
        return begin(RecordKind.OTHER).put("type", type);
    }

    private Line begin(RecordKind next) {
        if (muted) {
            return discarded.begin();
        }
        if (line.isOpen()) {
            // An exception in the game cut the last record short, and it may have been a correction.
            outputLock.lock();
            try {
                sequencer.countDropped();
            } finally {
                outputLock.unlock();
            }
        }
        kind = next;
        holding = false;
        mustKeep = false;
        return line.begin();
    }

    private void submit(RecordByteBuffer record) {
        switch (kind) {
            case OTHER -> record.states = 0;
            case PASS -> calls.endPass(tracing);
            case RESTORE -> calls.forget();
            case SNAPSHOT -> {}
        }
        // In flight mode a pass leaves its calls to the state that is held for it.
        RecordByteBuffer probes = calls.probes();
        record.traced =
                !probes.isEmpty() && (flight == null ? kind == RecordKind.PASS : holding && heldFrame == passFrame);
        if (record.traced) {
            record.append(probes.bytes(), 0, probes.length());
        }
        outputLock.lock();
        try {
            if (holding && flight != null) {
                flight.hold(heldFrame, record);
            } else {
                sequencer.add(record, mustKeep);
            }
        } finally {
            outputLock.unlock();
        }
    }

    /**
     * Writes the {@code end} record and waits until everything has been written. Later records are ignored.
     *
     * @throws IOException if any write failed, now or earlier
     */
    @Override
    public void close() throws IOException {
        outputLock.lock();
        try {
            if (!sequencer.isClosed() && !muted) {
                if (line.isOpen()) {
                    // An exception in the middle of a record is ending the game.
                    reportDesync();
                }
                record("end");
                mustKeep = true;
                line.write();
                flight = null;
                sequencer.close();
            }
        } finally {
            outputLock.unlock();
            exitHook.remove();
        }
    }
}
