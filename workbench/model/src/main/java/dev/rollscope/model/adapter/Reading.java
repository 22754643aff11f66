package dev.rollscope.model.adapter;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.Format;
import dev.rollscope.model.Origin;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.model.normalize.RecordingNormalizer;
import dev.rollscope.model.value.PathPattern;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the recordings, problems and progress of adapters while they read a set of logs. Thread-safe. */
@PluginApi
public final class Reading {
    public static final int LISTED_PROBLEMS_PER_FILE = 100;

    private static final long BYTES_PER_YIELD = 1 << 20;

    private final List<PathPattern> ignored;
    private final Collection<RecordingWriter> writers = new ConcurrentLinkedQueue<>();
    private final Map<String, List<Problem>> problems = new TreeMap<>();
    private final Map<String, Long> unlisted = new HashMap<>();
    private final AtomicLong bytesRead = new AtomicLong();
    private final Map<LogFile, Runnable> resumptions = new ConcurrentHashMap<>();
    private final RecordingNormalizer normalizer = new RecordingNormalizer();
    private volatile Predicate<LogFile> growing = _ -> false;
    private final Map<Optional<String>, SnapshotLayout> sharedLayouts = new ConcurrentHashMap<>();
    private volatile Optional<SnapshotLayout> layout = Optional.empty();
    private volatile boolean cancelled;
    private volatile @Nullable OutOfMemoryError outOfMemory;

    public Reading(List<PathPattern> ignored) {
        this.ignored = ignored;
    }

    /** A reading that starts with all that this one has read, for adding files without changing this one. */
    public synchronized Reading copy() {
        Reading copy = new Reading(ignored);
        copy.writers.addAll(writers);
        problems.forEach((file, listed) -> copy.problems.put(file, new ArrayList<>(listed)));
        copy.unlisted.putAll(unlisted);
        copy.bytesRead.set(bytesRead());
        copy.sharedLayouts.putAll(sharedLayouts);
        copy.layout = layout;
        return copy;
    }

    public interface FileReader {
        void read(LogFile file) throws IOException;
    }

    /** Paths that the user does not want compared, which digests may leave out. */
    public List<PathPattern> ignored() {
        return ignored;
    }

    /**
     * Reads the files in parallel and waits for all. A failure is reported and does not stop the others, except when
     * memory runs out: the rest would only keep the garbage collector busy before failing too.
     */
    public void eachFile(List<LogFile> files, FileReader reader) {
        // Virtual threads take turns, so many files grow evenly without crowding out the compiler and the window.
        int threads = Math.clamp(files.size(), 1, 8 * Runtime.getRuntime().availableProcessors());
        List<CompletableFuture<Void>> jobs = new ArrayList<>();
        try (ExecutorService pool = Executors.newFixedThreadPool(
                threads, Thread.ofVirtual().name("rollscope-read-", 1).factory())) {
            for (LogFile file : files) {
                jobs.add(CompletableFuture.runAsync(() -> readOrReport(file, reader), pool));
            }
        }
        checkCancelled();
        checkMemory();
        jobs.forEach(CompletableFuture::join);
    }

    private void readOrReport(LogFile file, FileReader reader) {
        try {
            checkMemory();
            reader.read(file);
        } catch (IOException e) {
            report(file.problem(
                    Problem.Place.WHOLE_FILE, Problem.Severity.UNREADABLE, "cannot be read: " + e.getMessage()));
        } catch (OutOfMemoryError e) {
            outOfMemory = e;
        }
    }

    private void checkMemory() {
        OutOfMemoryError failure = outOfMemory;
        if (failure != null) {
            throw failure;
        }
    }

    /** The layout that was given as a file. It outranks any that a log holds. */
    public Optional<SnapshotLayout> layout() {
        return layout;
    }

    /** Offers one peer's layout to the other peers of its match, whose bytes could not be compared otherwise. */
    public void shareLayout(@Nullable String match, SnapshotLayout own) {
        sharedLayouts.putIfAbsent(Optional.ofNullable(match), own);
    }

    public Optional<SnapshotLayout> sharedLayout(@Nullable String match) {
        return Optional.ofNullable(sharedLayouts.get(Optional.ofNullable(match)));
    }

    public void useLayout(SnapshotLayout given) {
        layout = Optional.of(given);
    }

    public void expectGrowth(Predicate<LogFile> files) {
        growing = files;
    }

    /**
     * Whether the file is still being written. An adapter that can follow it leaves an unfinished record for later, and
     * calls {@link #pause}.
     */
    public boolean mayGrow(LogFile file) {
        return growing.test(file);
    }

    /** Registers {@code readOn}, which reads and publishes whatever has been appended to the file. */
    public void pause(LogFile file, Runnable readOn) {
        resumptions.put(file, readOn);
    }

    public boolean canResume(LogFile file) {
        return resumptions.containsKey(file);
    }

    public void resume(LogFile file) {
        requireNonNull(resumptions.get(file)).run();
    }

    /** Starts a recording. It is seen only once the writer publishes. */
    public RecordingWriter begin(Origin origin, Format format) {
        RecordingWriter writer = new RecordingWriter(origin, format);
        layout.ifPresent(writer::useLayout);
        writers.add(writer);
        return writer;
    }

    public synchronized void report(Problem problem) {
        List<Problem> listed = problems.computeIfAbsent(problem.file(), _ -> new ArrayList<>());
        if (listed.size() < LISTED_PROBLEMS_PER_FILE || problem.severity() != Problem.Severity.DAMAGE) {
            listed.add(problem);
        } else {
            unlisted.merge(problem.file(), 1L, Long::sum);
        }
    }

    /** Counts bytes of a file as read, and throws {@link CancellationException} once cancelled. */
    @SuppressWarnings("ThreadPriorityCheck") // On a virtual thread, yield reliably lets another one run.
    public void advance(long bytes) {
        long read = bytesRead.addAndGet(bytes);
        if (read / BYTES_PER_YIELD != (read - bytes) / BYTES_PER_YIELD
                && Thread.currentThread().isVirtual()) {
            Thread.yield();
        }
        checkCancelled();
        checkMemory();
    }

    public void checkCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }

    public void cancel() {
        cancelled = true;
    }

    public long bytesRead() {
        return bytesRead.get();
    }

    /**
     * The latest published snapshots, in the order of their files, with each match of a file as a recording of its own.
     */
    public List<Recording> recordings() {
        return normalizer.normalize(recordingsAsLogged());
    }

    /** The same, with one pass for each record: not yet split into rematches or joined into frames. */
    public List<Recording> recordingsAsLogged() {
        return writers.stream()
                .flatMap(writer -> Stream.ofNullable(writer.published()))
                .sorted(Comparator.comparingInt(
                                (Recording recording) -> recording.origin().fileIndex())
                        .thenComparingInt(recording -> recording.origin().ordinal()))
                .toList();
    }

    public synchronized List<Problem> problems() {
        List<Problem> all = new ArrayList<>();
        problems.forEach((file, listed) -> {
            all.addAll(listed);
            Long more = unlisted.get(file);
            if (more != null) {
                all.add(new Problem(
                        file, Problem.Place.WHOLE_FILE, Problem.Severity.DAMAGE, more + " more places are damaged"));
            }
        });
        return all;
    }
}
