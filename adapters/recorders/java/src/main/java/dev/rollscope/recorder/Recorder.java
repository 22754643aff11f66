package dev.rollscope.recorder;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Writes one peer's log. Each method begins a record with the fields that its type requires; add the others to the
 * {@link Line} and finish with {@link Line#write}. Use it from one thread. It allocates nothing once its buffers have
 * grown, and only a thread of its own touches the disk.
 */
public final class Recorder implements Closeable {
    public static final int DEFAULT_QUEUE_BYTES = 4 << 20;

    /** What becomes of a record when the disk is not keeping up. */
    public enum WhenFull {
        /** It is dropped, and a {@code gap} record says so. The game never waits. */
        DROP,
        /** The game waits for room. */
        WAIT
    }

    private final Spool spool;
    private final Line line = new Line(this::submit);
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

    public Line header(String match, String peer) {
        return record("header").put("version", 1).put("match", match).put("peer", peer);
    }

    /** One run of one frame. After a rollback, each frame is recorded again. */
    public Line pass(long frame) {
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

    private Line record(String type) {
        return begin().put("type", type);
    }

    private Line begin() {
        if (line.isOpen()) {
            // An exception in the game cut the last record short, and it may have been a correction.
            spool.countDropped();
        }
        return line.begin();
    }

    private void submit(byte[] bytes, int length) {
        if (!closed) {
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
            spool.close();
        }
    }
}
