package dev.rollscope.model.adapter;

import dev.rollscope.model.Origin;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The plain bytes of one log, read-only and by position, from any thread. Never interrupt a thread that reads: that
 * would close the file for all.
 */
@PluginApi
public final class LogFile implements Closeable {
    private final String name;
    private final List<String> location;
    private final int index;
    private final boolean trusted;
    private final @Nullable FileChannel channel;
    private final Path content;
    private volatile long size;

    /** Opens {@code content}, which is the file itself or its unpacked copy. The rest is as in {@link Origin}. */
    public LogFile(Path content, String name, List<String> location, int index, boolean trusted) throws IOException {
        this(content, name, location, index, trusted, true);
    }

    /** Without {@code keepOpen} it is opened for each read, for a match of more files than a process may open. */
    public LogFile(Path content, String name, List<String> location, int index, boolean trusted, boolean keepOpen)
            throws IOException {
        this.content = content;
        this.name = name;
        this.location = location;
        this.index = index;
        this.trusted = trusted;
        this.channel = keepOpen ? FileChannel.open(content) : null;
        this.size = channel != null ? channel.size() : Files.size(content);
    }

    /** Opens a plain file under its own name. */
    public static LogFile open(Path path, int index) throws IOException {
        List<String> location = Origin.locationOf(path);
        return new LogFile(path, location.getLast(), location, index, true);
    }

    public String name() {
        return name;
    }

    /** The file itself, or its unpacked copy. */
    public Path content() {
        return content;
    }

    /** Whether it is the file at this absolute path, or is inside that archive. */
    public boolean liesIn(Path file) {
        return Origin.isWithin(location, file);
    }

    /** Makes appended bytes readable. */
    public void growTo(long bytes) {
        size = Math.max(size, bytes);
    }

    /** The size when it was opened, or last grown. */
    public long size() {
        return size;
    }

    public Origin origin(int ordinal) {
        return new Origin(name, location, index, ordinal, trusted);
    }

    public Problem problem(Problem.Place place, Problem.Severity severity, String message) {
        return new Problem(name, place, severity, message);
    }

    public Problem problem(Problem.Severity severity, String message) {
        return new Problem(name, severity, message);
    }

    /** Reads {@code length} bytes, or fewer only at the end of the file, and returns how many. */
    public int read(long position, byte[] into, int offset, int length) throws IOException {
        ByteBuffer buffer = ByteBuffer.wrap(into, offset, length);
        if (channel != null) {
            return fill(buffer, channel, position);
        }
        try (FileChannel once = FileChannel.open(content)) {
            return fill(buffer, once, position);
        }
    }

    private static int fill(ByteBuffer buffer, FileChannel channel, long position) throws IOException {
        int count = 0;
        for (int read; buffer.hasRemaining() && (read = channel.read(buffer, position + count)) >= 0; ) {
            count += read;
        }
        return count;
    }

    public byte[] head() throws IOException {
        byte[] head = new byte[(int) Math.min(size, Adapter.HEAD_BYTES)];
        return Arrays.copyOf(head, read(0, head, 0, head.length));
    }

    @Override
    public void close() throws IOException {
        if (channel != null) {
            channel.close();
        }
    }
}
