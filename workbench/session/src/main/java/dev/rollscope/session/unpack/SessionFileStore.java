package dev.rollscope.session.unpack;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.session.output.OutputFile;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The open files and the temporary folder of one session. Thread-safe; once closed, it takes on nothing more. */
public final class SessionFileStore implements AutoCloseable {
    private static final int KEPT_OPEN = 200;

    private final Set<Closeable> open = new HashSet<>();
    private final List<File> created = new ArrayList<>();
    private @Nullable Path folder;
    private @Nullable Thread exitHook;
    private boolean closed;

    /** Makes a temporary file. Its name is generated: one from an archive could lead out of the folder. */
    Path newFile(OutputFile.Content content) throws IOException {
        NewFile file = create();
        try (OutputStream out = file.out) {
            content.writeTo(out);
        } catch (IOException e) {
            Files.deleteIfExists(file.path);
            throw e;
        } finally {
            // A stream keeps the last buffer that was written to it.
            synchronized (this) {
                open.remove(file.out);
            }
        }
        return file.path;
    }

    private record NewFile(Path path, OutputStream out) {}

    private synchronized NewFile create() throws IOException {
        checkOpen();
        if (exitHook == null) {
            exitHook = new Thread(this::release, "rollscope-clean-up");
            Runtime.getRuntime().addShutdownHook(exitHook);
        }
        if (folder == null) {
            folder = Files.createTempDirectory("rollscope-");
            created.add(folder.toFile());
        }
        Path path = folder.resolve(Integer.toString(created.size()));
        created.add(path.toFile());
        OutputStream out = Files.newOutputStream(path);
        open.add(out);
        return new NewFile(path, out);
    }

    public synchronized LogFile open(DetectedFile.Log log, String name, int index) throws IOException {
        checkOpen();
        UnpackFault fault = log.fault();
        LogFile file = new LogFile(
                requireNonNull(log.content()),
                name,
                log.label().location(),
                index,
                fault == null || fault.isOnlyTruncation(),
                index < KEPT_OPEN);
        open.add(file);
        return file;
    }

    private void checkOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }

    @Override
    public synchronized void close() {
        release();
        if (exitHook != null) {
            try {
                Runtime.getRuntime().removeShutdownHook(exitHook);
            } catch (IllegalStateException _) {
                // The process is already ending, and the hook will find nothing to do.
            }
        }
    }

    private synchronized void release() {
        closed = true;
        for (Closeable file : open) {
            try {
                file.close();
            } catch (IOException _) {
                // It was only read, or is about to be deleted.
            }
        }
        open.clear();
        created.reversed().forEach(File::delete);
        created.clear();
    }
}
