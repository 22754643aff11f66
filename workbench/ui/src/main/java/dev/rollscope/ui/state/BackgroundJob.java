package dev.rollscope.ui.state;

import dev.rollscope.model.PluginApi;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Long work that reports its progress and can be cancelled. Starting it again cancels the earlier run, and so does
 * closing its {@link Background}. A cancelled run delivers nothing. Call it on the JavaFX thread.
 */
@PluginApi
public final class BackgroundJob {
    private final Background background;
    private final ReadOnlyBooleanWrapper running = new ReadOnlyBooleanWrapper();
    private @Nullable Run current;

    /** Runs off the JavaFX thread. What it throws is shown to the user. */
    public interface Work<T> {
        T run(Run run) throws Exception;
    }

    /** The work's end of one run. Call it from any thread. */
    public final class Run {
        private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
        private volatile Supplier<String> text;
        private volatile DoubleSupplier share = () -> -1;

        private Run(String title) {
            text = () -> title;
        }

        /** Reports the share that is done, from 0 to 1, and then does as {@link #checkCancelled}. */
        public void progress(double done) {
            share = () -> done;
            checkCancelled();
        }

        /** For work that keeps its own count. The window polls both; a negative share means that it is unknown. */
        public void progress(Supplier<String> status, DoubleSupplier done) {
            text = status;
            share = done;
        }

        /** Throws {@link CancellationException} once cancelled. The work is never interrupted, so call it often. */
        public void checkCancelled() {
            if (cancelled.isDone()) {
                throw new CancellationException();
            }
        }

        /** For work that blocks, such as on a process. {@code stop} must be quick; it runs at once if it is too late. */
        public void onCancel(Runnable stop) {
            var _ = cancelled.thenRun(stop);
        }

        /** Hands a partial result to the JavaFX thread, unless the run has been cancelled by then. */
        public void deliver(Runnable update) {
            background.deliver(() -> {
                if (!cancelled.isDone()) {
                    update.run();
                }
            });
        }
    }

    public BackgroundJob(Background background) {
        this.background = background;
    }

    /** The status bar shows the title, the progress and a cancel button, unless the title is empty. */
    public <T> void start(String title, Work<T> work, Consumer<T> onResult) {
        cancel();
        if (background.isClosed()) {
            return;
        }
        Run run = new Run(title);
        current = run;
        background.jobStarted(this, !title.isEmpty());
        running.set(true);
        background.run(
                () -> {
                    try {
                        return work.run(run);
                    } finally {
                        // Stopping the work may make it fail, which the user need not hear of.
                        run.checkCancelled();
                    }
                },
                result -> {
                    if (run.equals(current)) {
                        onResult.accept(result);
                    }
                },
                () -> {
                    if (run.equals(current)) {
                        end();
                    }
                });
    }

    public void cancel() {
        if (current != null) {
            current.cancelled.complete(true);
            end();
        }
    }

    private void end() {
        current = null;
        background.jobEnded(this);
        running.set(false);
    }

    public ReadOnlyBooleanProperty running() {
        return running.getReadOnlyProperty();
    }

    public String status() {
        return current == null ? "" : current.text.get();
    }

    /** From 0 to 1, or negative if unknown. */
    public double shareDone() {
        return current == null ? -1 : current.share.getAsDouble();
    }
}
