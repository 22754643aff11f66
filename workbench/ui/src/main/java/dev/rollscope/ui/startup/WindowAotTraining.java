package dev.rollscope.ui.startup;

import dev.rollscope.ui.View;
import dev.rollscope.ui.shell.MainWindow;
import dev.rollscope.ui.shell.PerspectiveTabs;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Paints the start page and every perspective off screen, so that the JVM's AOT cache covers their classes. */
final class WindowAotTraining {
    private WindowAotTraining() {}

    /** Not for the JavaFX thread. */
    static void run(Supplier<MainWindow> create, PerspectiveTabs perspectives, Path match) {
        MainWindow window = onFxThread(create);
        paintAfter(window, () -> window.scene(1600, 1000, false));
        paintAfter(window, () -> window.opener().open(List.of(match)));
        for (View view : perspectives.all()) {
            paintAfter(window, () -> perspectives.chosen().set(view));
        }
        CompletableFuture.runAsync(window::close, Platform::runLater).join();
    }

    private static void paintAfter(MainWindow window, Runnable step) {
        CompletableFuture.runAsync(step, Platform::runLater).join();
        boolean idle = false;
        while (!idle) {
            // A scene without a window is laid out only by taking a snapshot, and layout causes more work.
            idle = onFxThread(() -> {
                boolean before = window.isIdle();
                window.snapshot();
                return before && window.isIdle();
            });
        }
    }

    private static <T> T onFxThread(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }
}
