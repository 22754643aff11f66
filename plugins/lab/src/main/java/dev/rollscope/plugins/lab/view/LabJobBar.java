package dev.rollscope.plugins.lab.view;

import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.session.io.UserException;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.UiFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;

/** One piece of the lab's work at a time, with its progress and a way to cancel it. Starting another cancels it too. */
final class LabJobBar extends HBox {
    private final Background background;
    private final ProgressBar bar = new ProgressBar(0);
    private AtomicBoolean wanted = new AtomicBoolean();

    interface Work<T> {
        T run(LabProgressListener progress) throws UserException;
    }

    LabJobBar(Background background) {
        super(8);
        this.background = background;

        setAlignment(Pos.CENTER_RIGHT);
        getChildren().addAll(bar, ButtonFactory.slimButton("Cancel", () -> wanted.set(false)));
        UiFactory.show(this, false);
    }

    <T> void start(Work<T> work, Consumer<T> onResult) {
        wanted.set(false);
        AtomicBoolean mine = new AtomicBoolean(true);
        wanted = mine;
        bar.setProgress(0);
        UiFactory.show(this, true);
        AtomicInteger shownPercent = new AtomicInteger();
        LabProgressListener progress = fraction -> {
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
                () -> UiFactory.show(this, isVisible() && !wanted.equals(mine)));
    }

    private static <T> T attempt(Work<T> work, LabProgressListener progress) throws UserException {
        try {
            return work.run(progress);
        } catch (IllegalArgumentException e) {
            throw new UserException(String.valueOf(e.getMessage()));
        }
    }
}
