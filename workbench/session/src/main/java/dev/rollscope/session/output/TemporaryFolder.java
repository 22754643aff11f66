package dev.rollscope.session.output;

import dev.rollscope.model.PluginApi;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A folder that is deleted with its contents when it is closed, or else when Rollscope exits. */
@PluginApi
public final class TemporaryFolder implements AutoCloseable {
    /** The clean-up on exit holds this lock, and so does work that Ctrl+C must not stop halfway. */
    static final Object EXIT = new Object();

    private static final Set<TemporaryFolder> OPEN = ConcurrentHashMap.newKeySet();
    private static final List<Runnable> BEFORE_EXIT = new CopyOnWriteArrayList<>();
    private static boolean hooked;

    private final Path path;
    private int files;
    private boolean closed;

    private TemporaryFolder(Path path) {
        this.path = path.toAbsolutePath().normalize();
    }

    /** In the system's temporary folder. */
    public static TemporaryFolder create(String prefix) throws IOException {
        return register(Files.createTempDirectory(prefix));
    }

    /** Hidden, so that a search for logs passes over it. */
    static TemporaryFolder hiddenIn(Path parent) throws IOException {
        return register(
                Files.createTempDirectory(Files.createDirectories(parent).toRealPath(), ".rollscope-draft-"));
    }

    private static TemporaryFolder register(Path path) {
        TemporaryFolder folder = new TemporaryFolder(path);
        synchronized (EXIT) {
            OPEN.add(folder);
            if (!hooked) {
                hooked = true;
                Runtime.getRuntime().addShutdownHook(new Thread(TemporaryFolder::closeAll, "rollscope-clean-up"));
            }
        }
        return folder;
    }

    /** Runs on exit before any folder is deleted, to stop a program that is still writing into one. */
    public static void beforeExit(Runnable stop) {
        BEFORE_EXIT.add(stop);
    }

    private static void closeAll() {
        BEFORE_EXIT.forEach(Runnable::run);
        synchronized (EXIT) {
            OPEN.forEach(TemporaryFolder::close);
        }
    }

    /** The temporary folder that holds a path, if any. Such a path must not be saved for later. */
    public static Optional<Path> containing(Path file) {
        return OPEN.stream()
                .map(TemporaryFolder::path)
                .filter(file.toAbsolutePath().normalize()::startsWith)
                .findFirst();
    }

    public Path path() {
        return path;
    }

    /** Writes a file under a generated name, or leaves none if that fails. */
    public Path newFile(OutputFile.Content content) throws IOException {
        Path file;
        OutputStream stream;
        synchronized (this) {
            if (closed) {
                throw new CancellationException();
            }
            file = path.resolve(Integer.toString(files++));
            stream = Files.newOutputStream(file);
        }
        try (stream) {
            content.writeTo(stream);
        } catch (IOException e) {
            deleteIfPossible(file);
            throw e;
        }
        return file;
    }

    static void deleteIfPossible(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException _) {
            // A leftover is no reason to fail the work that it served.
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        try (Stream<Path> all = Files.walk(path)) {
            all.sorted(Comparator.reverseOrder()).forEach(TemporaryFolder::deleteIfPossible);
        } catch (IOException | UncheckedIOException _) {
            // It is gone already.
        }
        OPEN.remove(this);
    }
}
