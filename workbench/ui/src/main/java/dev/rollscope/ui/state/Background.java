package dev.rollscope.ui.state;

import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;

/** Runs work off the JavaFX thread and hands the results back on it. Its methods are for the JavaFX thread. */
public final class Background implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("rollscope-work-", 1).daemon().factory());
    private final IntegerProperty running = new SimpleIntegerProperty();
    private final Consumer<Throwable> onFailure;
    private volatile boolean closed;

    public Background(Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
    }

    public boolean isIdle() {
        return running.get() == 0;
    }

    public boolean isClosed() {
        return closed;
    }

    /** For long work to call often, from any thread. */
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

    /** {@code afterwards} runs whether the work succeeded or not. Work may give up by throwing a cancellation. */
    public <T> void run(Callable<T> work, Consumer<T> onResult, Runnable afterwards) {
        if (closed) {
            return;
        }
        running.set(running.get() + 1);
        threads.execute(() -> {
            Runnable outcome = attempt(work, onResult);
            deliver(() -> {
                running.set(running.get() - 1);
                outcome.run();
                afterwards.run();
            });
        });
    }

    public <T> void run(Callable<T> work, Consumer<T> onResult) {
        run(work, onResult, () -> {});
    }

    private <T> Runnable attempt(Callable<T> work, Consumer<T> onResult) {
        try {
            T result = work.call();
            return () -> onResult.accept(result);
        } catch (CancellationException _) {
            return () -> {};
        } catch (Exception | OutOfMemoryError | StackOverflowError e) {
            return () -> onFailure.accept(e);
        }
    }

    /** Work is asked to stop, never interrupted: an interrupt would close the log that it is reading. */
    @Override
    public void close() {
        closed = true;
        threads.shutdown();
    }
}
