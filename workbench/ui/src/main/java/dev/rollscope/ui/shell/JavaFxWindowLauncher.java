package dev.rollscope.ui.shell;

import dev.rollscope.session.Workbench;
import dev.rollscope.session.WorkbenchWindowLauncher;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.ui.View;
import dev.rollscope.ui.loading.MatchLoader;
import dev.rollscope.ui.loading.MatchOpener;
import dev.rollscope.ui.theme.ColorTheme;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.ScreenContentExporter;
import dev.rollscope.ui.workspace.WindowPreferences;
import dev.rollscope.ui.workspace.WorkspaceAutosave;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX, shows the workbench, and returns when it closes. */
public final class JavaFxWindowLauncher implements WorkbenchWindowLauncher {
    private static final Pattern SIZE = Pattern.compile("(\\d{3,4})[x×](\\d{3,4})");
    private static final double LEAST_WIDTH = 1024;
    private static final double USUAL_WIDTH = 1600;
    private static final double USUAL_HEIGHT = 1000;

    private static boolean started;
    private static @Nullable String failedStart;

    @Override
    public void show(Workbench workbench, Request request) throws UserException {
        MainWindowTabs perspectives = MainWindowTabs.load(workbench.plugins(), request.view());
        Optional<ColorTheme> theme = theme(request.theme());
        Matcher size = SIZE.matcher(Objects.toString(request.size(), ""));
        if (request.size() != null && !size.matches()) {
            throw new UserException("'" + request.size() + "' is not a size. Give it as 1366x768.");
        }
        // Reading starts before JavaFX does, since each takes a good part of a second.
        Optional<MatchLoader> load = request.paths().isEmpty() || perspectives.offer(request.paths())
                ? Optional.empty()
                : Optional.of(startLoading(workbench, request));
        OutputFile screenshot = request.screenshot();
        Path file = SettingsAndLogPaths.configFolder().resolve("window.properties");
        WindowPreferences preferences = screenshot == null ? WindowPreferences.load(file) : WindowPreferences.unsaved();
        theme.ifPresent(preferences.theme()::set);
        List<SampleMatch> samples = SampleMatch.inCheckout();
        CompletableFuture<Optional<String>> failure = new CompletableFuture<>();
        startToolkit();
        Platform.runLater(() -> {
            try {
                MainWindow window = new MainWindow(workbench, request.ignored(), perspectives, preferences, samples);
                Stage stage = stage(window, size, screenshot != null);
                stage.setOnHidden(_ -> {
                    window.close();
                    failure.complete(Optional.empty());
                });
                load.ifPresent(started -> window.opener().await(started));
                MatchOpener opener = window.opener();
                Thread.currentThread().setUncaughtExceptionHandler((_, thrown) -> opener.fail(thrown));
                showSoon(stage, opener);
                if (screenshot != null) {
                    window.whenIdle(() -> {
                        failure.complete(opener.failure().get().or(() -> save(window, screenshot)));
                        stage.close();
                    });
                }
            } catch (RuntimeException e) {
                failure.completeExceptionally(e);
            }
        });
        try {
            Optional<String> message = failure.join();
            if (message.isPresent()) {
                throw new UserException(message.get());
            }
        } finally {
            load.ifPresent(MatchLoader::close);
            preferences.flush();
            WorkspaceAutosave.flush();
            Platform.exit();
        }
    }

    @Override
    public void rehearse(Workbench workbench, Path match) throws UserException {
        MainWindowTabs perspectives = MainWindowTabs.load(workbench.plugins(), null);
        IgnoreRules none = IgnoreRules.read(match.resolve(IgnoreRules.FILE_NAME), List.of());
        WindowPreferences unsaved = WindowPreferences.unsaved();
        List<SampleMatch> samples = SampleMatch.inCheckout();
        startToolkit();
        try {
            MainWindow window = onFxThread(() -> new MainWindow(workbench, none, perspectives, unsaved, samples));
            paintEverything(window, perspectives, match);
        } finally {
            Platform.exit();
        }
    }

    @Override
    public void warmUp() throws UserException {
        startToolkit();
        Platform.runLater(ColorTheme.DARK::applyToControls);
        UiFonts.family();
    }

    private static MatchLoader startLoading(Workbench workbench, Request request) throws UserException {
        MatchLoader.Plan plan = MatchLoader.Plan.of(request.paths(), request.follow(), request.frame());
        return new MatchLoader(workbench, plan.assigning(workbench.assignments()), request.ignored());
    }

    /** Gives the reason if it fails. */
    private static Optional<String> save(MainWindow window, OutputFile file) {
        try {
            ScreenContentExporter.writePng(window.snapshot(), file);
            return Optional.empty();
        } catch (UserException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    private static synchronized void startToolkit() throws UserException {
        if (!started) {
            started = true;
            // Without a graphics card, stretching a cached background costs several times as much as painting it.
            System.setProperty("prism.disableRegionCaching", "true");
            try {
                Platform.startup(() -> {});
            } catch (RuntimeException | LinkageError e) {
                failedStart = String.valueOf(e.getMessage());
            }
        }
        if (failedStart != null) {
            throw new UserException("The window cannot open (" + failedStart
                    + "). It needs a display and, on Linux, GTK 3;"
                    + " without one, run it under xvfb-run or use 'rollscope diff'.");
        }
    }

    /** A small match is ready in a moment, and painting the start page first would only delay it. */
    private static void showSoon(Stage stage, MatchOpener opener) {
        if (!opener.job().running().get()) {
            stage.show();
            return;
        }
        PauseTransition delay = new PauseTransition(Duration.millis(250));
        delay.setOnFinished(_ -> stage.show());
        delay.play();
        Runnable showNow = () -> {
            if (delay.getStatus() == Animation.Status.RUNNING) {
                delay.stop();
                stage.show();
            }
        };
        // A change listener runs after the main window's own, which puts the match in place.
        opener.shown().subscribe((_, _) -> showNow.run());
        opener.failure().subscribe(showNow);
    }

    private static Optional<ColorTheme> theme(@Nullable String name) throws UserException {
        if (name != null && ColorTheme.named(name).isEmpty()) {
            throw new UserException("There is no theme '" + name + "'. The themes are dark and light.");
        }
        return Optional.ofNullable(name).flatMap(ColorTheme::named);
    }

    private static Stage stage(MainWindow window, Matcher size, boolean forScreenshot) {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        double width = forScreenshot ? USUAL_WIDTH : Math.min(USUAL_WIDTH, screen.getWidth());
        double height = forScreenshot ? USUAL_HEIGHT : Math.min(USUAL_HEIGHT, screen.getHeight() - 30);
        if (size.matches()) {
            width = Integer.parseInt(size.group(1));
            height = Integer.parseInt(size.group(2));
        }
        Stage stage = new Stage();
        stage.setScene(window.scene(width, height, forScreenshot));
        stage.setMinWidth(Math.min(width, LEAST_WIDTH));
        window.opener()
                .shown()
                .subscribe(shown -> stage.setTitle(
                        shown.isEmpty()
                                ? "Rollscope"
                                : MatchLoader.describe(window.opener().paths()) + " – Rollscope"));
        stage.getIcons().add(MainWindow.icon());
        return stage;
    }

    /** Paints the start page and every perspective off screen, so that the JVM's AOT cache covers their classes. */
    private static void paintEverything(MainWindow window, MainWindowTabs perspectives, Path match) {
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
