package dev.rollscope.session.output;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.PluginApi;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes a log directly at its final path, so that the window can follow it while the match is played. */
@PluginApi
public final class LiveLogWriter {
    /** Far past the content, because on Windows a lock keeps readers out. */
    private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

    private LiveLogWriter() {}

    /** Fails if the file exists. No other Rollscope replaces it until the stream is closed. */
    public static OutputStream create(Path file) throws IOException {
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            channel.lock(LOCKED_BYTE, 1, false);
        } catch (IOException _) {
            // Some network file systems have no locks, and the log is still worth having.
        }
        return Channels.newOutputStream(channel);
    }

    /** Deletes a log that the caller created, after its match failed. */
    public static void discard(Path file) throws IOException {
        Files.deleteIfExists(file);
    }

    static boolean isBeingWritten(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            return channel.tryLock(LOCKED_BYTE, 1, true) == null;
        } catch (OverlappingFileLockException _) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}
