package dev.rollscope.ui.shell;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.match.Assignment;
import dev.rollscope.api.Follower;
import dev.rollscope.api.IgnoreRules;
import dev.rollscope.api.Session;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.workspace.GivenPaths;
import dev.rollscope.api.workspace.PipeCopies;
import dev.rollscope.api.workspace.Workspace;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Document;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;

/** One set of logs being read on a thread of its own, and analysed at intervals meanwhile. */
public final class Load implements AutoCloseable {
    private static final long FIRST_LOOK_MS = 350;
    /** Looking is kept to a small share of the time, so that it does not hold the reading up. */
    private static final int REST_PER_LOOK = 5;

    private final Optional<Follower> follower;
    private final Plan plan;
    private final CompletableFuture<Result> finished = new CompletableFuture<>();
    private volatile List<Path> paths;
    private volatile Session unfollowed;
    private volatile boolean closed;

    /**
     * What to open, and how to show it first.
     *
     * @param workspace to lay over the match
     */
    public record Plan(
            View.Opening opening,
            boolean live,
            OptionalLong frame,
            Optional<Workspace> workspace,
            List<Assignment> assignments) {
        public Plan assigning(List<Assignment> stated) {
            return new Plan(opening, live, frame, workspace, stated);
        }

        public static Plan of(View.Opening opening) {
            return new Plan(opening, false, OptionalLong.empty(), Optional.empty(), List.of());
        }

        /** It reads any workspace among the paths. */
        public static Plan of(List<Path> paths, boolean live, OptionalLong frame) throws UserException {
            GivenPaths given = GivenPaths.resolve(paths);
            Optional<Workspace> first = given.workspaces().stream().findFirst();
            return new Plan(
                    new View.Opening(
                            given.logs(),
                            new GivenPaths(given.logs(), first.stream().toList(), List.of())::wants),
                    live,
                    frame,
                    first,
                    given.assignments());
        }
    }

    /** All the matches in the logs, and the document of the one to show. */
    record Result(List<Analysis> matches, Document document) {}

    public Load(Workbench workbench, Plan plan, IgnoreRules ignored) {
        this.plan = plan;
        Workbench assigned = workbench.assigning(plan.assignments);
        paths = plan.opening.paths();
        follower = plan.live ? Optional.of(new Follower(assigned, paths, ignored.patterns())) : Optional.empty();
        unfollowed = assigned.open(paths, ignored.patterns());
        Thread.ofPlatform().name("rollscope-load").daemon().start(() -> read(assigned, ignored));
    }

    private Session session() {
        return follower.map(Follower::session).orElse(unfollowed);
    }

    private void checkOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }

    private void read(Workbench workbench, IgnoreRules ignored) {
        try {
            if (follower.isEmpty()) {
                if (paths.stream().anyMatch(PipeCopies::isPipe)) {
                    paths = PipeCopies.of(paths, workbench, this::checkOpen);
                    unfollowed = workbench.open(paths, ignored.patterns());
                    checkOpen();
                }
                unfollowed.read();
            }
            while (follower.isPresent() && !follower.get().poll() && !closed) {
                Thread.sleep(FIRST_LOOK_MS);
            }
            finished.complete(look(this::wanted).orElseThrow(CancellationException::new));
        } catch (UserException | RuntimeException | StackOverflowError | OutOfMemoryError | InterruptedException e) {
            finished.completeExceptionally(e);
        }
    }

    Plan plan() {
        return plan;
    }

    /** Once pipes have been read, their copies stand for them. */
    List<Path> paths() {
        return paths;
    }

    /** Not for the JavaFX thread. */
    AssignmentDraft draft() {
        return new AssignmentDraft(session(), plan.assignments, paths().getFirst());
    }

    double progress() {
        return follower.map(Follower::progress).orElseGet(() -> session().progress());
    }

    /** Blocks until the logs are read and analysed, handing over provisional results on the way. */
    Result await(Consumer<Result> provisional) throws InterruptedException, ExecutionException {
        long rest = FIRST_LOOK_MS;
        while (!finishesWithin(rest)) {
            long start = System.nanoTime();
            if (!plan.live) {
                look(this::wanted)
                        .filter(result -> result.document.frames().size() > 0
                                && !result.document.analysis().complete())
                        .ifPresent(provisional);
            }
            rest = Math.max(FIRST_LOOK_MS, REST_PER_LOOK * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        }
        return finished.get();
    }

    /** For live logs: the match at this position, or else the last, if anything has changed. */
    Optional<Result> poll(int position) throws UserException {
        return follower.orElseThrow().poll()
                ? look(matches -> Optional.of(matches.get(Math.min(position, matches.size() - 1))))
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

    private Optional<Result> look(Function<List<Analysis>, Optional<Analysis>> choice) {
        List<Analysis> matches = session().analyse();
        return Optional.of(matches)
                .filter(found -> !found.isEmpty())
                .flatMap(choice)
                .map(chosen -> new Result(matches, document(chosen)));
    }

    private Optional<Analysis> wanted(List<Analysis> matches) {
        List<Analysis> wanted = matches.stream()
                .filter(analysis -> plan.opening.wanted().test(analysis.match()))
                .toList();
        // Another match stands in only once it is certain that the wanted one is not there.
        List<Analysis> candidates =
                wanted.isEmpty() ? matches.stream().filter(Analysis::complete).toList() : wanted;
        return candidates.isEmpty()
                ? Optional.empty()
                : Optional.of(plan.live ? candidates.getLast() : Analysis.mostTelling(candidates));
    }

    Document document(Analysis analysis) {
        return Document.of(analysis, session().passedOver());
    }

    @Override
    public void close() {
        closed = true;
        follower.ifPresent(Follower::close);
        session().close();
    }
}
