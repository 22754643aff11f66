package dev.rollscope.ui.startup;

import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.ui.shell.MainWindow;
import dev.rollscope.ui.widget.UiExporter;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.AnimationTimer;

/** Waits until the window has nothing left to load or compute, and saves a picture of it. */
public final class ScreenshotTaker extends AnimationTimer {
    /** Results beget layout, and layout begets work, so one quiet pulse is not enough. */
    private static final int QUIET_PULSES = 3;

    private final MainWindow window;
    private final OutputFile file;
    private final Consumer<Optional<String>> onDone;
    private int quiet;

    /** {@code onDone} is given the message if it failed. */
    public ScreenshotTaker(MainWindow window, OutputFile file, Consumer<Optional<String>> onDone) {
        this.window = window;
        this.file = file;
        this.onDone = onDone;
    }

    @Override
    public void handle(long now) {
        quiet = window.isIdle() && window.isShowing() ? quiet + 1 : 0;
        if (quiet == QUIET_PULSES) {
            stop();
            onDone.accept(window.opener().failure().get().or(this::save));
        }
    }

    private Optional<String> save() {
        try {
            UiExporter.writePng(window.snapshot(), file);
            return Optional.empty();
        } catch (UserException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }
}
