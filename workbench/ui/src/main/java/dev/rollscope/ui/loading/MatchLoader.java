package dev.rollscope.ui.loading;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.session.LiveLogFollower;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.PipeInputCopier;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.session.workspace.ResolvedLogPaths;
import dev.rollscope.session.workspace.SavedWorkspace;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.BackgroundJob;
import dev.rollscope.ui.state.MatchTimelineData;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads one set of logs on its own thread, which can start before JavaFX does, and analyses them at intervals. */
public final class MatchLoader implements AutoCloseable {
    private static final long FIRST_ANALYSIS_MS = 350;
    /** The pause is this many times as long as a provisional analysis took, so that reading is not slowed down. */
    private static final int PAUSE_PER_ANALYSIS = 5;

    private final Optional<LiveLogFollower> follower;
    private volatile Plan plan;
    private final CompletableFuture<Result> finished = new CompletableFuture<>();
    private volatile List<Path> paths;
    private volatile LogSession staticSession;
    private volatile boolean closed;

    /**
     * What to open, and how to show it first.
     *
     * @param workspace to apply once the match is open
     */
    public record Plan(
            View.Opening opening,
            boolean live,
            OptionalLong frame,
            Optional<SavedWorkspace> workspace,
            List<LogToPeerAssignment> assignments) {
        public Plan assigning(List<LogToPeerAssignment> stated) {
            return new Plan(opening, live, frame, workspace, stated);
        }

        static Plan of(View.Opening opening, boolean live, List<LogToPeerAssignment> assignments) {
            return new Plan(opening, live, OptionalLong.empty(), Optional.empty(), assignments);
        }

        /** Not for the JavaFX thread: it reads any workspace file among the paths. */
        public static Plan of(List<Path> paths, boolean live, OptionalLong frame) throws UserException {
            ResolvedLogPaths given = ResolvedLogPaths.resolve(paths);
            Optional<SavedWorkspace> first = given.workspaces().stream().findFirst();
            ResolvedLogPaths ofFirst =
                    new ResolvedLogPaths(given.logs(), first.stream().toList(), List.of());
            return new Plan(new View.Opening(given.logs(), ofFirst::wants), live, frame, first, given.assignments());
        }
    }

    /** All the matches in the logs, and the document of the one to show. */
    record Result(List<MatchAnalysis> matches, MatchTimelineData document) {}

    public MatchLoader(Workbench workbench, Plan plan, IgnoreRules ignored) {
        this.plan = plan;
        Workbench assigned = workbench.withAssignments(plan.assignments);
        paths = plan.opening.paths();
        follower = plan.live ? Optional.of(new LiveLogFollower(assigned, paths, ignored.patterns())) : Optional.empty();
        staticSession = assigned.open(paths, ignored.patterns());
        Thread.ofPlatform().name("rollscope-load").daemon().start(() -> read(assigned, ignored));
    }

    private LogSession session() {
        return follower.map(LiveLogFollower::session).orElse(staticSession);
    }

    private void checkOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }

    private void read(Workbench workbench, IgnoreRules ignored) {
        try {
            if (follower.isEmpty()) {
                if (paths.stream().anyMatch(PipeInputCopier::isPipe)) {
                    paths = PipeInputCopier.of(paths, workbench, this::checkOpen);
                    staticSession = workbench.open(paths, ignored.patterns());
                    checkOpen();
                }
                staticSession.read();
            }
            while (follower.isPresent() && !follower.get().poll() && !closed) {
                Thread.sleep(FIRST_ANALYSIS_MS);
            }
            finished.complete(analyseSoFar(this::wanted).orElseThrow(CancellationException::new));
        } catch (UserException | RuntimeException | StackOverflowError | OutOfMemoryError | InterruptedException e) {
            finished.completeExceptionally(e);
        }
    }

    public Plan plan() {
        return plan;
    }

    /** Once pipes have been read, these are the paths of their copies. */
    public List<Path> paths() {
        return paths;
    }

    List<Path> layouts() {
        return session().layoutFiles();
    }

    /** Not for the JavaFX thread. */
    LogAssignmentDraft draft() {
        return new LogAssignmentDraft(session(), plan.assignments, paths().getFirst());
    }

    /** "match-42", or "ann.jsonl and 2 more". */
    public static String describe(List<Path> paths) {
        return paths.isEmpty()
                ? ""
                : Objects.toString(paths.getFirst().toAbsolutePath().normalize().getFileName(), "/")
                        + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : "");
    }

    private double progress() {
        return follower.map(LiveLogFollower::progress).orElseGet(() -> session().progress());
    }

    private String status() {
        String step = progress() < 0 ? "Opening " : progress() < 1 ? "Reading " : "Comparing ";
        return (plan.live ? "Waiting for the logs in " : step) + describe(paths);
    }

    /** Blocks until the logs are read and analysed, handing over provisional results on the way. */
    Result await(BackgroundJob.Run run, Consumer<Result> provisional) throws InterruptedException, ExecutionException {
        run.progress(this::status, this::progress);
        long pause = FIRST_ANALYSIS_MS;
        while (!finishesWithin(pause)) {
            long start = System.nanoTime();
            if (!plan.live) {
                analyseSoFar(this::wanted)
                        .filter(result -> result.document.frames().size() > 0
                                && !result.document.analysis().complete())
                        .ifPresent(result -> run.deliver(() -> provisional.accept(result)));
            }
            pause = Math.max(
                    FIRST_ANALYSIS_MS, PAUSE_PER_ANALYSIS * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        }
        return finished.get();
    }

    /** Blocks while more logs are read, and gives the match that continues the shown one. Not for live logs. */
    synchronized Result add(List<Path> more, List<LogToPeerAssignment> stated, Match shown, BackgroundJob.Run run)
            throws InterruptedException, ExecutionException, UserException {
        run.progress(() -> "Adding " + describe(more), this::progress);
        finished.get();
        staticSession.add(more, stated);
        Predicate<MatchAnalysis> same = each -> SameMatchReloadCheck.sharesALog(shown, each.match());
        return analyseSoFar(matches -> matches.stream().filter(same).findFirst())
                .orElseThrow();
    }

    /** Records logs that were added, so that reading again and saving a workspace include them. */
    void added(List<Path> more, List<LogToPeerAssignment> stated) {
        paths = Stream.concat(paths.stream(), more.stream()).toList();
        Stream<LogToPeerAssignment> all = Stream.concat(plan.assignments.stream(), stated.stream());
        plan = Plan.of(plan.opening, false, all.toList());
    }

    /** Reads what live logs have gained. If anything changed, gives the match at this position, or else the last. */
    Optional<Result> poll(int position) throws UserException {
        return follower.orElseThrow().poll()
                ? analyseSoFar(matches -> Optional.of(matches.get(Math.min(position, matches.size() - 1))))
                : Optional.empty();
    }

    private boolean finishesWithin(long millis) throws InterruptedException, ExecutionException {
        try {
            finished.get(millis, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException _) {
            return false;
        }
    }

    private Optional<Result> analyseSoFar(Function<List<MatchAnalysis>, Optional<MatchAnalysis>> choice) {
        List<MatchAnalysis> matches = session().analyse();
        Optional<MatchAnalysis> shown = matches.isEmpty() ? Optional.empty() : choice.apply(matches);
        return shown.map(chosen -> new Result(matches, document(chosen)));
    }

    private Optional<MatchAnalysis> wanted(List<MatchAnalysis> matches) {
        List<MatchAnalysis> wanted = matches.stream()
                .filter(analysis -> plan.opening.wanted().test(analysis.match()))
                .toList();
        // Another match is shown only once the logs are read and the wanted one is not among them.
        List<MatchAnalysis> candidates = wanted.isEmpty()
                ? matches.stream().filter(MatchAnalysis::complete).toList()
                : wanted;
        return candidates.isEmpty()
                ? Optional.empty()
                : Optional.of(plan.live ? candidates.getLast() : MatchAnalysis.mostRelevant(candidates));
    }

    MatchTimelineData document(MatchAnalysis analysis) {
        return MatchTimelineData.of(analysis, session().passedOver());
    }

    @Override
    public void close() {
        closed = true;
        follower.ifPresent(LiveLogFollower::close);
        session().close();
    }
}
