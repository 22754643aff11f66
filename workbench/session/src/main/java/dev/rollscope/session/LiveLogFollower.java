package dev.rollscope.session;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Follows logs that are still being written. If a log has grown and its adapter can resume, only the new bytes are
 * read. Any other change reopens all the logs. Only one thread may poll at a time.
 *
 * <p>An overwritten log means that the game was restarted. The other logs are left out until they are overwritten too,
 * since comparing two different runs of the game would look like a desync.
 */
public final class LiveLogFollower implements AutoCloseable {
    private static final int MAX_FILES = 2_000;

    private final List<Path> paths;
    private final Supplier<LogSession> sessions;
    private final Map<Path, FileOnlyAppendedCheck> checks = new HashMap<>();
    private final Set<Path> ofThisRun = new HashSet<>();
    private final Set<Path> ofEarlierRuns = new HashSet<>();
    private final Set<Path> deleted = new HashSet<>();
    private final Map<Path, LogFile> resumable = new HashMap<>();
    private volatile LogSession opening;
    private volatile LogSession readable;
    private volatile boolean closed;

    public LiveLogFollower(Workbench workbench, List<Path> paths, List<PathPattern> ignored) {
        this.paths = paths;
        sessions = () -> workbench.open(paths.stream().filter(Files::exists).toList(), ignored);
        opening = sessions.get();
        readable = opening;
    }

    /** The newest session that found a log. It is closed when a poll replaces it. */
    public LogSession session() {
        return readable;
    }

    public double progress() {
        return opening.progress();
    }

    /**
     * Reads what has changed, and says whether {@link #session} has anything new.
     *
     * @throws CancellationException once closed
     */
    public boolean poll() throws UserException {
        Set<Path> present = listFiles();
        Set<Path> replaced = new HashSet<>();
        Set<Path> grown = new HashSet<>();
        boolean reopen = false;
        for (Path file : present) {
            FileOnlyAppendedCheck before = checks.get(file);
            FileOnlyAppendedCheck now = check(file, before);
            if (now == null || now.equals(before)) {
                continue;
            }
            checks.put(file, now);
            if (before != null && !before.hasOnlyGrown(file)) {
                replaced.add(file);
            } else if (before != null
                    && resumable.containsKey(file)
                    && now.version().identity().equals(before.version().identity())) {
                grown.add(file);
            } else {
                // A file that was passed over can still turn out to be a log while it is shorter than the head.
                reopen |= !ofEarlierRuns.contains(file)
                        && (before == null
                                || ofThisRun.contains(file)
                                || before.version().size() < Adapter.HEAD_BYTES);
            }
        }
        if (!Collections.disjoint(replaced, ofThisRun)) {
            ofEarlierRuns.addAll(ofThisRun);
            ofThisRun.clear();
        }
        ofEarlierRuns.removeAll(replaced);
        boolean changed = (reopen || !replaced.isEmpty()) ? reopen() : readAppended(grown);
        // A log that was written over during the reading is left for the next poll to notice.
        return (reportDeleted(present) || changed)
                && ofThisRun.stream()
                        .allMatch(file -> requireNonNull(checks.get(file)).hasOnlyGrown(file));
    }

    private static @Nullable FileOnlyAppendedCheck check(Path file, @Nullable FileOnlyAppendedCheck before) {
        try {
            return FileOnlyAppendedCheck.of(file, before);
        } catch (IOException _) {
            // It is deleted or locked for the moment, and the next poll tries again.
            return null;
        }
    }

    private boolean readAppended(Set<Path> grown) {
        for (Path file : grown) {
            LogFile log = requireNonNull(resumable.get(file));
            log.growTo(requireNonNull(checks.get(file)).version().size());
            readable.reading().resume(log);
        }
        return !grown.isEmpty();
    }

    private boolean reopen() throws UserException {
        resumable.clear();
        LogSession next = sessions.get();
        opening = next;
        List<LogFile> taken = new ArrayList<>();
        try {
            if (closed) {
                throw new CancellationException();
            }
            next.reading().expectGrowth(log -> checks.containsKey(pathOf(log)));
            next.read(log -> isOfThisRun(log, next.reading()) && taken.add(log));
        } catch (UserException e) {
            next.close();
            if (!next.isFinished()) {
                throw e;
            }
            // Nothing has been written yet.
            return false;
        }
        taken.stream().filter(next.reading()::canResume).forEach(log -> resumable.put(pathOf(log), log));
        LogSession earlier = readable;
        readable = next;
        earlier.close();
        return true;
    }

    private static Path pathOf(LogFile log) {
        return log.content().toAbsolutePath().normalize();
    }

    private boolean isOfThisRun(LogFile log, Reading reading) {
        Path file = SettingsAndLogPaths.fileOf(
                log.origin(0).location(), paths.getFirst().getFileSystem());
        if (!checks.containsKey(file)) {
            // It appeared after the listing, and waits for the next poll.
            return false;
        }
        if (ofEarlierRuns.contains(file)) {
            String why = "left out, because another log has been written over since and this one has not";
            reading.report(log.problem(Problem.Severity.NOTE, why));
            return false;
        }
        ofThisRun.add(file);
        return true;
    }

    private boolean reportDeleted(Set<Path> present) {
        deleted.removeAll(present);
        List<Path> gone = ofThisRun.stream()
                .filter(file -> !present.contains(file) && deleted.add(file))
                .toList();
        for (Path file : gone) {
            String name = String.valueOf(file.getFileName());
            readable.reading().report(new Problem(name, Problem.Severity.NOTE, "deleted while it was being followed"));
        }
        return !gone.isEmpty();
    }

    private Set<Path> listFiles() throws UserException {
        Set<Path> files = new HashSet<>();
        SimpleFileVisitor<Path> collector = new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()) {
                    files.add(file);
                }
                return files.size() > MAX_FILES ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException gone) {
                return FileVisitResult.CONTINUE;
            }
        };
        for (Path path : paths) {
            try {
                Path root = path.toAbsolutePath().normalize();
                Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, collector);
            } catch (IOException e) {
                throw new UserException(path + " cannot be followed", e);
            }
        }
        if (files.size() > MAX_FILES) {
            throw new UserException("There are more than the limit of " + NumberFormatter.whole(MAX_FILES)
                    + " files to follow. Follow one match's folder.");
        }
        return files;
    }

    @Override
    public void close() {
        closed = true;
        opening.close();
        readable.close();
    }
}
