package dev.rollscope.recorder;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes one peer's log. Each method begins a record with the fields that its type requires; add the others to the
 * {@link Line} and finish with {@link Line#write}. Use it from one thread. It allocates nothing once its buffers have
 * grown, and only a thread of its own touches the disk.
 */
public final class Recorder implements Closeable {
    public static final int DEFAULT_QUEUE_BYTES = 4 << 20;

    private static final int COUNTED_FRAMES = 1024;

    /** What becomes of a record when the disk is not keeping up. */
    public enum WhenFull {
        /** It is dropped, and a {@code gap} record says so. The game never waits. */
        DROP,
        /** The game waits for room. */
        WAIT
    }

    private final Spool spool;
    private final Line line = new Line(this::submit);

    /** How often each recent frame has run, which is how a snapshot names its pass. */
    private final int[] counts = new int[COUNTED_FRAMES];

    private final long[] countedFrames = new long[COUNTED_FRAMES];
    private @Nullable Flight flight;
    private boolean holding;
    private long heldFrame;
    private boolean closed;

    /** Takes over the stream and closes it in the end. */
    public Recorder(OutputStream out, WhenFull whenFull, int queueBytes) {
        spool = new Spool(out, whenFull, queueBytes);
    }

    /** A recorder for a shipping game: it drops rather than waits, and refuses to overwrite a file. */
    public static Recorder create(Path file) throws IOException {
        OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW);
        return new Recorder(out, WhenFull.DROP, DEFAULT_QUEUE_BYTES);
    }

    /** A further header starts a new match, and lets go of the states that flight mode holds. */
    public Line header(String match, String peer) {
        Arrays.fill(counts, 0);
        if (flight != null) {
            flight.forget();
        }
        return record("header").put("version", 1).put("match", match).put("peer", peer);
    }

    /** One run of one frame. After a rollback, each frame is recorded again. */
    public Line pass(long frame) {
        int slot = Math.floorMod(frame, COUNTED_FRAMES);
        counts[slot] = countedFrames[slot] == frame ? counts[slot] + 1 : 1;
        countedFrames[slot] = frame;
        return begin().put("frame", frame);
    }

    /** A player's real input became known. Add its {@code value}. */
    public Line input(long frame, String player) {
        return record("input").put("frame", frame).put("player", player);
    }

    /** The state after this frame was loaded. */
    public Line restore(long frame) {
        return record("restore").put("frame", frame);
    }

    /** The state of an earlier pass. Add its {@code state} or {@code blob}. */
    public Line snapshot(long frame) {
        return record("snapshot").put("frame", frame);
    }

    public Line packet(boolean outgoing, String peer, int bytes) {
        return record("packet")
                .put("dir", outgoing ? "out" : "in")
                .put("peer", peer)
                .put("bytes", bytes);
    }

    /** A replicated attribute was {@code set}, or took the step {@code send}, {@code receive} or {@code apply}. */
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

    /**
     * Flight mode, for states too large to log on every pass: holds those of the last passes in memory, and logs those of the
     * frames that are multiples of {@code everyFrames}.
     */
    public void fly(int heldPasses, int everyFrames) {
        flight = new Flight(spool, heldPasses, everyFrames);
    }

    /** After a pass: add its {@code state} or {@code blob}. Outside flight mode it is logged at once. */
    public Line hold(long frame) {
        int slot = Math.floorMod(frame, COUNTED_FRAMES);
        snapshot(frame);
        holding = true;
        heldFrame = frame;
        return countedFrames[slot] == frame && counts[slot] > 0 ? line.put("pass", counts[slot]) : line;
    }

    /** Every frame up to this one has now run on real inputs. */
    public void confirm(long frame) {
        if (flight != null) {
            flight.confirm(frame);
        }
    }

    /** Logs every state that is held. */
    public void reportDesync() {
        if (flight != null) {
            flight.releaseAll();
        }
    }

    private Line record(String type) {
        return begin().put("type", type);
    }

    private Line begin() {
        if (line.isOpen()) {
            // An exception in the game cut the last record short, and it may have been a correction.
            spool.countDropped();
        }
        holding = false;
        return line.begin();
    }

    private void submit(byte[] bytes, int length) {
        if (holding && flight != null) {
            flight.hold(heldFrame, bytes, length);
        } else if (!closed) {
            spool.add(bytes, length);
        }
    }

    /**
     * Writes the {@code end} record and waits until everything has been written. Later records are ignored.
     *
     * @throws IOException if any write failed, now or earlier
     */
    @Override
    public void close() throws IOException {
        if (!closed) {
            spool.stopDropping();
            record("end").write();
            closed = true;
            flight = null;
            spool.close();
        }
    }
}
