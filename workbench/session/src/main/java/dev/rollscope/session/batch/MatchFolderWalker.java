package dev.rollscope.session.batch;

import dev.rollscope.analysis.grouping.MatchFileBatcher;
import dev.rollscope.analysis.grouping.MatchGrouper;
import dev.rollscope.analysis.grouping.MatchLogGroup;
import dev.rollscope.analysis.grouping.logs.LogSummaryForGrouping;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Origin;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/**
 * Visits every match under some folders, with only a few open at a time. A first pass reads each log to learn its
 * match. A second opens the logs of each match together. Where file names already group a match correctly, the first
 * pass visits it and the second is skipped.
 *
 * @param <B> what is kept of a batch of logs that were opened together
 */
@PluginApi
public final class MatchFolderWalker<B> {
    private static final int FILES_AT_ONCE = 24;
    private static final int WORKERS = Math.min(8, Runtime.getRuntime().availableProcessors());

    private final Workbench workbench;
    private final List<Path> paths;
    private final List<PathPattern> ignored;
    private final Visitor<B> visitor;
    private final BiFunction<List<Path>, Throwable, B> onFailure;
    private final Set<LogSession> open = ConcurrentHashMap.newKeySet();
    private final Map<List<Path>, B> visited = new ConcurrentHashMap<>();
    private volatile Phase phase = new Phase("Finding logs", 0);
    private volatile boolean cancelled;

    /** Called on several threads at once with a session that has been read. Its progress reports add up to 1. */
    public interface Visitor<B> {
        B visit(List<Path> files, LogSession session, DoubleConsumer onShareDone);
    }

    /**
     * The batches are in the order of their files.
     *
     * @param doubts why some logs were not grouped with any other, which only the whole walk can tell
     */
    public record Result<B>(List<B> batches, List<Path> passedOver, List<Problem> doubts) {}

    /** How far the walk has come. {@code share} runs from 0 to 1, and is negative where that is not known. */
    public record Progress(String text, double share) {}

    private record Phase(String title, int files, DoubleAdder done) {
        Phase(String title, int files) {
            this(title, files, new DoubleAdder());
        }
    }

    public MatchFolderWalker(
            Workbench workbench,
            List<Path> paths,
            List<PathPattern> ignored,
            Visitor<B> visitor,
            BiFunction<List<Path>, Throwable, B> onFailure) {
        this.visitor = visitor;
        this.onFailure = onFailure;
        this.workbench = workbench;
        this.paths = paths;
        this.ignored = ignored;
    }

    /**
     * Blocks until it is done. Call it once.
     *
     * @throws UserException if a path does not exist, or there is no log
     * @throws CancellationException once cancelled
     */
    public Result<B> run() throws UserException {
        BatchFileInventory found = BatchFileInventory.among(workbench.list(paths, this::checkCancelled));
        if (found.logs().isEmpty() && found.parts().isEmpty()) {
            throw new UserException(
                    LogSession.noLogFound(paths, found.passedOver().size()));
        }
        phase = new Phase("Read", found.logs().size());
        List<List<Path>> byPath = MatchFileBatcher.byPaths(found.logs(), workbench.assignments(), this::checkCancelled);
        Set<List<Path>> groupedByPath = Set.copyOf(byPath);
        Map<List<String>, Integer> order = new HashMap<>();
        for (int at = 0; at < found.logs().size(); at++) {
            order.putIfAbsent(Origin.locationOf(found.logs().get(at)), at);
        }
        ToIntFunction<LogSummaryForGrouping> position =
                log -> MatchFileBatcher.holding(log, order).orElse(0);
        List<LogSummaryForGrouping> logs = new ArrayList<>();
        inParallel(readingBatches(byPath), files -> summarise(files, groupedByPath.contains(files)))
                .forEach(logs::addAll);
        logs.sort(Comparator.comparingInt(position));
        phase = new Phase("Pairing logs that have no match id", 0);
        List<MatchLogGroup> matches = MatchGrouper.group(logs, this::checkCancelled);
        List<List<Path>> batches = MatchFileBatcher.of(found.logs(), matches, byPath);
        phase = new Phase("Compared", found.logs().size() + found.parts().size());
        List<B> results = new ArrayList<>(inParallel(batches, this::visit));
        inParallel(MatchFileBatcher.ofDumps(found.parts()), this::visitDumps).forEach(results::addAll);
        List<Problem> doubts = new ArrayList<>();
        for (MatchLogGroup match : matches) {
            Path file = found.logs().get(position.applyAsInt(match.logs().getFirst()));
            match.doubt()
                    .map(doubt -> doubt + " " + MatchLogGroup.REMEDY)
                    .ifPresent(note -> doubts.add(new Problem(file.toString(), Problem.Severity.NOTE, note)));
        }
        return new Result<>(results, found.passedOver(), doubts);
    }

    /** Thread-safe. */
    public Progress progress() {
        Phase now = phase;
        long done = Math.round(now.done.sum());
        String logs = NumberFormatter.whole(done) + " of " + MessagePhrases.count(now.files, "log");
        return now.files == 0
                ? new Progress(now.title, -1)
                : new Progress(now.title + " " + logs, (double) done / now.files);
    }

    /** Thread-safe. */
    public void cancel() {
        cancelled = true;
        open.forEach(LogSession::cancel);
    }

    private void checkCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }

    /** Files whose names suggest a match are read together, since they then need not be read again. */
    private static List<List<Path>> readingBatches(List<List<Path>> byPath) {
        Predicate<List<Path>> likely = group -> group.size() > 1 && group.size() <= FILES_AT_ONCE;
        Stream<Path> others = byPath.stream().filter(likely.negate()).flatMap(List::stream);
        return Stream.concat(byPath.stream().filter(likely), others.gather(Gatherers.windowFixed(FILES_AT_ONCE)))
                .toList();
    }

    private List<LogSummaryForGrouping> summarise(List<Path> files, boolean groupedByPath) {
        List<LogSummaryForGrouping> summaries =
                read(files, session -> summarise(files, groupedByPath, session), _ -> List.of());
        phase.done.add(files.size());
        return summaries;
    }

    private List<LogSummaryForGrouping> summarise(List<Path> files, boolean groupedByPath, LogSession session) {
        List<LogSummaryForGrouping> logs =
                LogSummaryForGrouping.of(session.recordings(), workbench.assignments()).keySet().stream()
                        .map(LogSummaryForGrouping::detached)
                        .toList();
        if (groupedByPath && files.size() > 1) {
            List<MatchLogGroup> matches = MatchGrouper.group(logs, this::checkCancelled);
            if (MatchFileBatcher.of(files, matches, List.of(files)).size() == 1) {
                visited.put(files, visitor.visit(files, session, _ -> {}));
            }
        }
        return logs;
    }

    private B visit(List<Path> files) {
        B known = visited.get(files);
        if (known != null) {
            phase.done.add(files.size());
            return known;
        }
        return read(files, session -> visit(files, session), failure -> onFailure.apply(files, failure));
    }

    private B visit(List<Path> files, LogSession session) {
        return visitor.visit(files, session, share -> phase.done.add(share * files.size()));
    }

    private List<B> visitDumps(List<Path> files) {
        return read(files, session -> visitDumps(files, session), failure -> List.of(onFailure.apply(files, failure)));
    }

    private List<B> visitDumps(List<Path> files, LogSession session) {
        if (session.problems().stream().noneMatch(problem -> problem.severity() == Problem.Severity.UNREADABLE)) {
            return List.of(visit(files, session));
        }
        List<List<Path>> parts = MatchFileBatcher.isolate(
                files, session.matches().stream().map(Match::group).toList());
        return parts.size() == 1
                ? List.of(visit(files, session))
                : parts.stream().map(this::visit).toList();
    }

    private <T> T read(List<Path> files, Function<LogSession, T> use, Function<Throwable, T> otherwise) {
        LogSession session = workbench.open(files, ignored);
        open.add(session);
        try (session) {
            checkCancelled();
            try {
                session.read();
            } catch (UserException e) {
                // If the files exist but are unreadable, the session's problems say more than this message.
                if (session.problems().isEmpty()) {
                    throw e;
                }
            }
            return use.apply(session);
        } catch (UserException | RuntimeException | StackOverflowError | OutOfMemoryError e) {
            checkCancelled();
            return otherwise.apply(e);
        } finally {
            open.remove(session);
        }
    }

    /** Avoids the common pool, whose waiting threads would start further matches and keep them all in memory. */
    private <T, R> List<R> inParallel(List<T> items, Function<T, R> work) {
        try (ExecutorService workers = Executors.newFixedThreadPool(
                WORKERS, Thread.ofPlatform().name("rollscope-walk-", 1).daemon().factory())) {
            List<CompletableFuture<R>> results = items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), workers))
                    .toList();
            return results.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            checkCancelled();
            throw e;
        }
    }

    /** Says why a batch failed. A cancellation is rethrown. */
    public static String explain(Throwable failure) {
        return switch (failure) {
            case CancellationException cancelled -> throw cancelled;
            case UserException _ -> String.valueOf(failure.getMessage());
            case OutOfMemoryError _ -> "It does not fit in memory. Raise the heap, as with ROLLSCOPE_OPTS=-Xmx8g";
            default -> "Rollscope itself failed on it (" + failure + ")";
        };
    }

    /** A session's short file names are unique only within it, so a report on many matches needs the paths. */
    public static List<Problem> withFullPaths(List<Path> files, Collection<Problem> problems) {
        return problems.stream()
                .map(problem -> new Problem(
                        pathOf(problem.file(), files), problem.place(), problem.severity(), problem.message()))
                .toList();
    }

    private static String pathOf(String name, List<Path> files) {
        return files.stream()
                .flatMap(file -> Stream.concat(Stream.of(file), SettingsAndLogPaths.foldersAbove(file)))
                .filter(path -> ("/" + SettingsAndLogPaths.withSlashes(path)).endsWith("/" + name))
                .findFirst()
                .map(Path::toString)
                .orElse(name);
    }
}
