package dev.rollscope.ui.shell;

import dev.rollscope.api.UserException;
import dev.rollscope.api.output.OutputFile;
import dev.rollscope.ui.widget.Export;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.AnimationTimer;

/** Waits until the window has nothing left to load or compute, and saves a picture of it. */
public final class Screenshot extends AnimationTimer {
    /** Results beget layout, and layout begets work, so one quiet pulse is not enough. */
    private static final int QUIET_PULSES = 3;

    private final Shell shell;
    private final OutputFile file;
    private final Consumer<Optional<String>> onDone;
    private int quiet;

    /** {@code onDone} is given the message if it failed. */
    public Screenshot(Shell shell, OutputFile file, Consumer<Optional<String>> onDone) {
        this.shell = shell;
        this.file = file;
        this.onDone = onDone;
    }

    @Override
    public void handle(long now) {
        quiet = shell.isIdle() && shell.isShowing() ? quiet + 1 : 0;
        if (quiet == QUIET_PULSES) {
            stop();
            onDone.accept(shell.opener().failure().get().or(this::save));
        }
    }

    private Optional<String> save() {
        try {
            Export.writePng(shell.picture(), file);
            return Optional.empty();
        } catch (UserException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }
}
