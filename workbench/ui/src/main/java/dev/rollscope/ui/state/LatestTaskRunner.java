package dev.rollscope.ui.state;

import dev.rollscope.model.PluginApi;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs short tasks one at a time, and drops all waiting ones but the newest, so that scrubbing never builds a queue.
 * Unlike a {@link BackgroundJob}, a task that has started still delivers its result.
 */
@PluginApi
public final class LatestTaskRunner<T> {
    private final Background background;
    private final Consumer<T> onResult;
    private @Nullable Callable<T> waiting;
    private boolean busy;

    public LatestTaskRunner(Background background, Consumer<T> onResult) {
        this.background = background;
        this.onResult = onResult;
    }

    public void submit(Callable<T> work) {
        waiting = work;
        if (!busy) {
            startWaiting();
        }
    }

    private void startWaiting() {
        Callable<T> work = waiting;
        waiting = null;
        busy = work != null;
        if (work != null) {
            background.run(work, onResult, this::startWaiting);
        }
    }
}
