package dev.rollscope.ui.state;

import dev.rollscope.model.PluginApi;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Runs work off the JavaFX thread and hands the results back on it. Call it on the JavaFX thread unless noted. */
@PluginApi
public final class Background implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("rollscope-work-", 1).daemon().factory());
    private final Consumer<Throwable> onFailure;
    private final ObservableList<BackgroundJob> shownJobs;
    private final Set<BackgroundJob> ownJobs = new HashSet<>();
    private int running;
    private volatile boolean closed;

    public Background(Consumer<Throwable> onFailure) {
        this(onFailure, FXCollections.observableArrayList());
    }

    private Background(Consumer<Throwable> onFailure, ObservableList<BackgroundJob> shownJobs) {
        this.onFailure = onFailure;
        this.shownJobs = shownJobs;
    }

    /** One that shares the list of jobs and the failure handler, but is closed on its own. */
    public Background child() {
        return new Background(onFailure, shownJobs);
    }

    /** The running jobs that have a title, including those of children. */
    public ObservableList<BackgroundJob> jobs() {
        return shownJobs;
    }

    void jobStarted(BackgroundJob job, boolean shown) {
        ownJobs.add(job);
        if (shown) {
            shownJobs.add(job);
        }
    }

    void jobEnded(BackgroundJob job) {
        ownJobs.remove(job);
        shownJobs.remove(job);
    }

    public boolean isIdle() {
        return running == 0;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Throws {@link CancellationException} once closed. Long work calls it often, from any thread. */
    public void checkOpen() {
        if (closed) {
            throw new CancellationException();
        }
    }

    /** Runs the task on the JavaFX thread, unless this has been closed by then. From any thread. */
    public void deliver(Runnable task) {
        Platform.runLater(() -> {
            if (!closed) {
                task.run();
            }
        });
    }

    /** {@code afterwards} runs whether the work succeeded, failed or threw {@link CancellationException}. */
    public <T> void run(Callable<T> work, Consumer<T> onResult, Runnable afterwards) {
        if (closed) {
            return;
        }
        running++;
        threads.execute(() -> {
            Runnable outcome = attempt(work, onResult);
            deliver(() -> {
                running--;
                try {
                    outcome.run();
                } finally {
                    afterwards.run();
                }
            });
        });
    }

    public <T> void run(Callable<T> work, Consumer<T> onResult) {
        run(work, onResult, () -> {});
    }

    /** Work that has no result. */
    public interface Task {
        void run() throws Exception;
    }

    public void run(Task task) {
        Callable<Task> work = () -> {
            task.run();
            return task;
        };
        run(work, _ -> {});
    }

    private <T> Runnable attempt(Callable<T> work, Consumer<T> onResult) {
        try {
            T result = work.call();
            return () -> onResult.accept(result);
        } catch (CancellationException _) {
            return () -> {};
        } catch (Throwable e) {
            return () -> onFailure.accept(e);
        }
    }

    /** Work is asked to stop, never interrupted: an interrupt would close the log that it is reading. */
    @Override
    public void close() {
        closed = true;
        List.copyOf(ownJobs).forEach(BackgroundJob::cancel);
        threads.shutdown();
    }
}
