package dev.rollscope.ui.shell;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.api.IgnoreRules;
import dev.rollscope.api.Session;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Document;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One set of logs being read on a thread of its own, and analysed at intervals meanwhile. */
public final class Load implements AutoCloseable {
    private static final long FIRST_LOOK_MS = 350;
    /** Looking is kept to a small share of the time, so that it does not hold the reading up. */
    private static final int REST_PER_LOOK = 5;

    private final View.Opening opening;
    private final Session session;
    private final CompletableFuture<Optional<UserException>> finished = new CompletableFuture<>();

    /** All the matches in the logs, and the document of the one to show. */
    record Result(List<Analysis> matches, Document document) {}

    public Load(Workbench workbench, View.Opening opening, IgnoreRules ignored) {
        this.opening = opening;
        session = workbench.open(opening.paths(), ignored.patterns());
        Thread.ofPlatform().name("rollscope-load").daemon().start(this::read);
    }

    private void read() {
        try {
            session.read();
            finished.complete(Optional.empty());
        } catch (UserException e) {
            finished.complete(Optional.of(e));
        } catch (RuntimeException | OutOfMemoryError e) {
            finished.completeExceptionally(e);
        }
    }

    List<Path> paths() {
        return opening.paths();
    }

    double progress() {
        return session.progress();
    }

    /** Blocks until the logs are read and analysed, handing over provisional results on the way. */
    Result await(Consumer<Result> provisional) throws UserException, InterruptedException, ExecutionException {
        long rest = FIRST_LOOK_MS;
        while (!finishesWithin(rest)) {
            long start = System.nanoTime();
            look().filter(result -> result.document.frames().size() > 0
                            && !result.document.analysis().complete())
                    .ifPresent(provisional);
            rest = Math.max(FIRST_LOOK_MS, REST_PER_LOOK * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        }
        Optional<UserException> failure = finished.get();
        if (failure.isPresent()) {
            throw failure.get();
        }
        return look().orElseThrow();
    }

    private boolean finishesWithin(long millis) throws InterruptedException, ExecutionException {
        try {
            finished.get(millis, TimeUnit.MILLISECONDS);
            return true;
        } catch (java.util.concurrent.TimeoutException _) {
            return false;
        }
    }

    private Optional<Result> look() {
        List<Analysis> matches = session.analyse();
        List<Analysis> wanted = matches.stream()
                .filter(analysis -> opening.wanted().test(analysis.match()))
                .toList();
        // Another match stands in only once it is certain that the wanted one is not there.
        List<Analysis> candidates =
                wanted.isEmpty() ? matches.stream().filter(Analysis::complete).toList() : wanted;
        return candidates.isEmpty()
                ? Optional.empty()
                : Optional.of(new Result(matches, document(Analysis.mostTelling(candidates))));
    }

    Document document(Analysis analysis) {
        return Document.of(analysis, session.passedOver());
    }

    @Override
    public void close() {
        session.close();
    }
}
