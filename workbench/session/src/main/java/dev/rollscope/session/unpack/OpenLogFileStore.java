package dev.rollscope.session.unpack;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.TemporaryFolder;
import dev.rollscope.session.unpack.DetectedFile.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The open logs and unpacked copies of one session. Thread-safe; once closed, it refuses further files. */
public final class OpenLogFileStore implements AutoCloseable {
    /** A match may have more files than a process has handles, so later ones are opened for each read. */
    private static final int KEPT_OPEN = 200;

    private final List<LogFile> open = new ArrayList<>();
    private @Nullable TemporaryFolder folder;
    private boolean closed;

    /** Writes a temporary file. Its name is generated, since one from an archive could lead out of the folder. */
    Path newFile(OutputFile.Content content) throws IOException {
        return folder().newFile(content);
    }

    private synchronized TemporaryFolder folder() throws IOException {
        checkOpen();
        if (folder == null) {
            folder = TemporaryFolder.create("rollscope-");
        }
        return folder;
    }

    public synchronized LogFile open(DetectedFile.Log log, String name, int index) throws IOException {
        checkOpen();
        Fault fault = log.fault();
        boolean trusted = fault == null || fault.isOnlyTruncation();
        open.add(new LogFile(
                requireNonNull(log.content()), name, log.label().location(), index, trusted, index < KEPT_OPEN));
        return open.getLast();
    }

    private void checkOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        for (LogFile file : open) {
            try {
                file.close();
            } catch (IOException _) {
                // It was only read, so nothing is lost.
            }
        }
        open.clear();
        if (folder != null) {
            folder.close();
        }
    }
}
