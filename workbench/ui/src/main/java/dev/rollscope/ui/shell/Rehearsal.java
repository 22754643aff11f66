package dev.rollscope.ui.shell;

import dev.rollscope.ui.View;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Takes a shell that is never shown through the start page and each perspective of a match. */
public final class Rehearsal {
    private Rehearsal() {}

    /** Not for the JavaFX thread. */
    public static void run(Supplier<Shell> create, Perspectives perspectives, Path match) {
        Shell shell = onFxThread(create);
        paintAfter(shell, () -> shell.scene(1600, 1000, false));
        paintAfter(shell, () -> shell.opener().open(List.of(match)));
        for (View view : perspectives.all()) {
            paintAfter(shell, () -> perspectives.chosen().set(view));
        }
        CompletableFuture.runAsync(shell::close, Platform::runLater).join();
    }

    private static void paintAfter(Shell shell, Runnable step) {
        CompletableFuture.runAsync(step, Platform::runLater).join();
        boolean idle = false;
        while (!idle) {
            // Only a picture lays out a scene without a window, and layout begets work.
            idle = onFxThread(() -> {
                boolean before = shell.isIdle();
                shell.picture();
                return before && shell.isIdle();
            });
        }
    }

    private static <T> T onFxThread(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }
}
