package dev.rollscope.plugins.replay.view;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.plugins.replay.ReplaySession;
import dev.rollscope.plugins.replay.game.GameLaunchSettings;
import dev.rollscope.plugins.replay.game.GameProcess;
import dev.rollscope.plugins.replay.script.OptionalDriverCommand;
import dev.rollscope.plugins.replay.search.ReplayExperiment;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.ui.BundledGame;
import dev.rollscope.ui.View;
import dev.rollscope.ui.WindowControl;
import dev.rollscope.ui.state.BackgroundJob;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * The window's one replay. It lasts while the user goes between the logs and the two runs that it found, and is dropped
 * with its processes and files when any other match, or none, is shown. Use it on the JavaFX thread.
 */
final class ReplayViewModel {
    /** Few replays take more runs, so the progress bar counts towards it. */
    private static final int USUAL_RUNS = 15;

    sealed interface Phase {
        record Ready() implements Phase {}

        record Running() implements Phase {}

        record Cancelled() implements Phase {}

        record Finished(FinishedReplay replay) implements Phase {}
    }

    /** A sentence for the user, beside the field that it is about. */
    record Notice(About about, String text) {
        enum About {
            GAME,
            DEBUGGER
        }
    }

    private final WindowControl window;
    private final BackgroundJob job;
    private final BackgroundJob debugging;
    private final ObjectProperty<Phase> phase = new SimpleObjectProperty<>(new Phase.Ready());
    private final ObjectProperty<List<ReplayExperiment>> experiments = new SimpleObjectProperty<>(List.of());
    private final ObjectProperty<Optional<Notice>> notice = new SimpleObjectProperty<>(Optional.empty());
    private BooleanProperty sameMatch = new SimpleBooleanProperty(true);
    private @Nullable GameCommandDraft draft;

    /** Set once the runs have been opened in place of the logs. */
    private @Nullable WayBack wayBack;

    /** What to do when the match that this has asked for is shown. */
    private @Nullable Consumer<View.Context> onArrival;

    private record WayBack(List<Path> paths, Runnable reopen) {}

    private ReplayViewModel(WindowControl window) {
        this.window = window;
        job = new BackgroundJob(window.background());
        debugging = new BackgroundJob(window.background());
        job.running().subscribe(running -> {
            if (!running && phase.get() instanceof Phase.Running) {
                phase.set(new Phase.Cancelled());
            }
        });
        window.match().subscribe((_, shown) -> matchChanged(shown));
    }

    static ReplayViewModel of(View.Context context) {
        return context.window().shared(ReplayViewModel.class, () -> new ReplayViewModel(context.window()));
    }

    private void matchChanged(Optional<View.Context> shown) {
        sameMatch.set(false);
        sameMatch = new SimpleBooleanProperty(true);
        Consumer<View.Context> arrival = onArrival;
        onArrival = null;
        Optional<View.Context> ours = shown.filter(context -> showsRuns(context)
                || (arrival != null
                        && wayBack != null
                        && context.source().paths().equals(wayBack.paths)));
        if (ours.isEmpty()) {
            discard();
            draft = null;
            wayBack = null;
        } else if (arrival != null) {
            // Later, since the window is still putting the match in place.
            ours.get().state().background().deliver(() -> arrival.accept(ours.get()));
        }
    }

    private void discard() {
        job.cancel();
        debugging.cancel();
        finished().ifPresent(replay -> window.background().run(replay::close));
        phase.set(new Phase.Ready());
        experiments.set(List.of());
        notice.set(Optional.empty());
    }

    /** This outlives a match's views, so they listen to it only {@code when} this holds. */
    ObservableValue<Boolean> untilMatchChanges() {
        return sameMatch;
    }

    ObservableValue<Phase> phase() {
        return phase;
    }

    ObservableValue<List<ReplayExperiment>> experiments() {
        return experiments;
    }

    ObservableValue<Optional<Notice>> notice() {
        return notice;
    }

    BackgroundJob job() {
        return job;
    }

    Optional<FinishedReplay> finished() {
        return phase.get() instanceof Phase.Finished(FinishedReplay replay) ? Optional.of(replay) : Optional.empty();
    }

    private View.Context context() {
        return window.match().getValue().orElseThrow();
    }

    GameCommandDraft draft() {
        if (draft == null) {
            Match match = context().state().match();
            Optional<BundledGame> bundled = context().plugins().load(BundledGame.class, BundledGame::name).stream()
                    .filter(game -> game.played(match))
                    .findFirst();
            draft = new GameCommandDraft(window, match.peerNames(), bundled);
            draft.command.subscribe((_, _) -> notice.set(Optional.empty()));
        }
        return draft;
    }

    boolean showsRuns(View.Context context) {
        return finished()
                .flatMap(FinishedReplay::runsFolder)
                .filter(context.source().paths()::contains)
                .isPresent();
    }

    /** Shows the perspective, and starts unless it has a replay to show already. */
    void findCause() {
        window.showView(ReplayView.NAME);
        boolean hasAnswer = finished().flatMap(FinishedReplay::result).isPresent();
        if (!hasAnswer && !job.running().get()) {
            start();
        }
    }

    /** Starts afresh, with the commands as they are typed. */
    void start() {
        View.Context context = context();
        if (showsRuns(context)) {
            showLogs(logs -> logs.state()
                    .document()
                    .map(document -> document.analysis().complete())
                    .subscribe(read -> {
                        if (read) {
                            start();
                        }
                    }));
            return;
        }
        try {
            GameLaunchSettings settings = draft().settings();
            draft().save();
            MatchAnalysis logs = context.state().analysis();
            if (!logs.complete()) {
                throw new UserException("The logs are still being read.");
            }
            discard();
            phase.set(new Phase.Running());
            View.Source source = context.source();
            BackgroundJob.Work<FinishedReplay> work = run -> FinishedReplay.of(
                    new ReplaySession(source.workbench(), logs, source.layouts().get(), settings),
                    run,
                    list -> report(list, run));
            job.start("Replaying the match", work, replay -> phase.set(new Phase.Finished(replay)));
        } catch (UserException e) {
            tell(Notice.About.GAME, e);
        }
    }

    private void report(List<ReplayExperiment> list, BackgroundJob.Run run) {
        long done = list.stream()
                .filter(experiment -> experiment.status() != ReplayExperiment.Status.RUNNING)
                .count();
        run.progress((done + 0.5) / (Math.max(USUAL_RUNS, list.size()) + 1));
        run.deliver(() -> experiments.set(list));
    }

    /** Opens the two runs in Debug, in place of the logs. */
    void showRuns() {
        View.Context context = context();
        if (showsRuns(context)) {
            window.showView("debug");
            return;
        }
        finished().flatMap(FinishedReplay::runsFolder).ifPresent(folder -> {
            wayBack = new WayBack(
                    context.source().paths(), context.source().reopen().get());
            onArrival = _ -> window.showView("debug");
            window.open(List.of(folder));
        });
    }

    void showLogs() {
        showLogs(_ -> {});
    }

    private void showLogs(Consumer<View.Context> then) {
        if (wayBack != null) {
            onArrival = then;
            wayBack.reopen.run();
        }
    }

    void keep(Path folder) {
        View.Context context = context();
        ProtectedFiles inputs = context.source().workbench().inputs();
        finished()
                .ifPresent(replay -> window.background()
                        .run(
                                () -> {
                                    replay.keep(folder, inputs);
                                    return "Kept the scripts and logs in " + folder + ".";
                                },
                                context.announce()));
    }

    /** Runs the game that shows the fault to just before the frame, in the user's debugger. */
    void stopInDebugger() {
        finished()
                .ifPresent(replay -> replay.pair().ifPresent(pair -> {
                    try {
                        if (!replay.games()
                                .has(pair.suspect().setup().command(), Set.of(OptionalDriverCommand.BREAK))) {
                            throw new UserException(
                                    "The game's driver cannot stop in a debugger: its header's `commands` lack"
                                            + " `break`. Add that command, and find the cause again.");
                        }
                        List<String> debugger = draft().debuggerWords();
                        draft().save();
                        notice.set(Optional.empty());
                        debugging.start(
                                "Debugging frame " + pair.frame(),
                                run -> debug(replay.games().breakBefore(pair.suspect(), pair.frame(), debugger), run),
                                trouble -> trouble.ifPresent(text -> tell(Notice.About.DEBUGGER, text)));
                    } catch (UserException e) {
                        tell(Notice.About.DEBUGGER, e);
                    }
                }));
    }

    /** It gets Rollscope's terminal, if there is one, so that gdb and lldb can be typed to. */
    private static Optional<String> debug(ProcessBuilder debugger, BackgroundJob.Run run) throws InterruptedException {
        try (GameProcess process = new GameProcess(debugger.inheritIO())) {
            run.onCancel(process::close);
            int code = process.awaitExit();
            if (code != 0) {
                return Optional.of("The debugger exited with code " + code + ".");
            }
            return Optional.ofNullable(System.console())
                            .filter(Console::isTerminal)
                            .isPresent()
                    ? Optional.empty()
                    : Optional.of("The debugger has ended. If you never saw it, it needs a terminal of its own.");
        } catch (IOException e) {
            return Optional.of("The debugger cannot be started. " + e.getMessage());
        }
    }

    private void tell(Notice.About about, UserException problem) {
        tell(about, String.valueOf(problem.getMessage()));
    }

    private void tell(Notice.About about, String text) {
        window.showView(ReplayView.NAME);
        // Cleared first, so that the same mistake made twice takes the focus to its field again.
        notice.set(Optional.empty());
        notice.set(Optional.of(new Notice(about, text)));
    }
}
