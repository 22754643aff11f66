package dev.rollscope.ui.state;

import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One job at a time, of which only the newest waits. Scrubbing therefore never builds a queue. */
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
