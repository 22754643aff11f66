package dev.rollscope.lab.view;

import dev.rollscope.api.UserException;
import dev.rollscope.lab.match.Progress;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Nodes;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;

/** One piece of the lab's work at a time, with its progress and a way to cancel it. Starting another cancels it too. */
final class Job extends HBox {
    private final Background background;
    private final ProgressBar bar = new ProgressBar(0);
    private AtomicBoolean wanted = new AtomicBoolean();

    interface Work<T> {
        T run(Progress progress) throws UserException;
    }

    Job(Background background) {
        super(8);
        this.background = background;

        setAlignment(Pos.CENTER_RIGHT);
        getChildren().addAll(bar, Controls.slimButton("Cancel", () -> wanted.set(false)));
        Nodes.show(this, false);
    }

    <T> void start(Work<T> work, Consumer<T> onResult) {
        wanted.set(false);
        AtomicBoolean mine = new AtomicBoolean(true);
        wanted = mine;
        bar.setProgress(0);
        Nodes.show(this, true);
        AtomicInteger shownPercent = new AtomicInteger();
        Progress progress = fraction -> {
            background.checkOpen();
            if (shownPercent.getAndSet((int) (100 * fraction)) != shownPercent.get() && mine.get()) {
                background.deliver(() -> bar.setProgress(fraction));
            }
            return mine.get();
        };
        background.run(
                () -> attempt(work, progress),
                result -> {
                    if (mine.get()) {
                        onResult.accept(result);
                    }
                },
                () -> Nodes.show(this, isVisible() && !wanted.equals(mine)));
    }

    private static <T> T attempt(Work<T> work, Progress progress) throws UserException {
        try {
            return work.run(progress);
        } catch (IllegalArgumentException e) {
            throw new UserException(String.valueOf(e.getMessage()));
        }
    }
}
