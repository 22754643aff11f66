package dev.rollscope.plugins.replay.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.plugins.replay.CounterGame;
import dev.rollscope.plugins.replay.game.GameLaunchSettings;
import dev.rollscope.plugins.replay.script.ReplayRunPart;
import dev.rollscope.plugins.replay.search.ReplayExperiment;
import dev.rollscope.plugins.replay.view.ReplayViewModel.Notice;
import dev.rollscope.plugins.replay.view.ReplayViewModel.Phase;
import dev.rollscope.session.PluginLoader;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.ui.View;
import dev.rollscope.ui.WindowControl;
import dev.rollscope.ui.WindowPlugins;
import dev.rollscope.ui.action.ActionRegistry;
import dev.rollscope.ui.loading.MatchOpener;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.workspace.ProjectSettings;
import dev.rollscope.ui.workspace.WindowPreferences;
import dev.rollscope.ui.workspace.WorkspaceAutosave;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayViewModelTest {
    @TempDir
    Path scratch;

    private final List<String> failures = new CopyOnWriteArrayList<>();
    private TestWindow window;
    private ReplayViewModel model;

    /** Opens matches as the window does, and draws nothing. */
    private final class TestWindow implements WindowControl {
        final Workbench workbench = Workbench.with(new PluginLoader(scratch.resolve("plugins")));
        final WindowPreferences preferences = WindowPreferences.load(scratch.resolve("config/window.properties"));
        final MatchOpener opener;
        final ObjectProperty<Optional<View.Context>> match = new SimpleObjectProperty<>(Optional.empty());
        String view = "";

        TestWindow() throws UserException {
            opener = new MatchOpener(
                    workbench, IgnoreRules.read(scratch.resolve("ignore"), List.of()), preferences, _ -> {});
            opener.failure().subscribe(failure -> failure.ifPresent(failures::add));
            opener.shown().subscribe(shown -> match.set(shown.map(this::contextOf)));
        }

        private View.Context contextOf(MatchState state) {
            View.Source source = new View.Source(
                    workbench, opener.paths(), () -> 1, opener::add, opener.layouts(), opener::reopener);
            WindowPlugins plugins = new WindowPlugins(workbench.plugins(), opener::fail);
            return new View.Context(
                    state, new ActionRegistry(), null, opener.ignoring(), _ -> {}, source, plugins, this);
        }

        @Override
        public ObservableValue<Optional<View.Context>> match() {
            return match;
        }

        @Override
        public void showView(String name) {
            view = name;
        }

        @Override
        public void open(List<Path> paths) {
            opener.open(paths);
        }

        @Override
        public Background background() {
            return opener.background();
        }

        @Override
        public ProjectSettings project() {
            return preferences.project();
        }

        @Override
        public <T> T shared(Class<T> type, Supplier<T> create) {
            return create.get();
        }
    }

    @BeforeAll
    static void startJavaFx() {
        System.setProperty("glass.platform", "Monocle");
        System.setProperty("monocle.platform", "Headless");
        System.setProperty("prism.order", "sw");
        Platform.startup(() -> {});
    }

    /** Logs that agree, and have no hash that a run could miss. */
    @BeforeEach
    void open() throws Exception {
        Files.createDirectories(logs());
        for (String peer : List.of("ann", "bob")) {
            List<String> lines = new ArrayList<>(List.of("{'type':'header','match':'m','peer':'" + peer
                    + "','meta':{'game':'touch " + scratch + "/started'}}"));
            IntStream.range(0, 60)
                    .forEach(frame -> lines.add("{'frame':%d,'inputs':{'1':%d}}".formatted(frame, frame % 3)));
            Files.writeString(
                    logs().resolve(peer + ".jsonl"), String.join("\n", lines).replace('\'', '"') + "\n");
        }
        startWindow();
    }

    private void startWindow() throws Exception {
        window = read(() -> new TestWindow());
        act(() -> window.open(List.of(logs())));
        model = read(() -> ReplayViewModel.of(window.match.get().orElseThrow()));
    }

    @AfterEach
    void close() throws Exception {
        read(Executors.callable(window.opener::close));
        window.preferences.flush();
        WorkspaceAutosave.flush();
    }

    private Path logs() {
        return scratch.resolve("logs");
    }

    private static <T> T read(Callable<T> reading) throws Exception {
        FutureTask<T> task = new FutureTask<>(reading);
        Platform.runLater(task);
        return task.get();
    }

    /** The limit only ends a hang. */
    private static void await(Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(5);
        while (!read(condition)) {
            assertThat(System.nanoTime() - deadline).isNegative();
            Thread.sleep(10);
        }
    }

    private void act(Runnable action) throws Exception {
        read(Executors.callable(action));
        await(window.opener::isIdle);
        // Again, for what the model put off until a match was in place.
        await(window.opener::isIdle);
    }

    private static String game(String arguments) throws Exception {
        Path classes = Path.of(CounterGame.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        return "'%s' -XX:TieredStopAtLevel=1 -cp '%s' %s %s"
                .formatted(java, classes, CounterGame.class.getName(), arguments);
    }

    private void findCause(String command) throws Exception {
        act(() -> {
            model.draft().command.set(command);
            model.findCause();
        });
    }

    private FinishedReplay finished() throws Exception {
        return read(model::finished).orElseThrow();
    }

    private Notice notice() throws Exception {
        return read(model.notice()::getValue).orElseThrow();
    }

    private static Stream<ProcessHandle> games() {
        return ProcessHandle.current().descendants();
    }

    @Test
    void withoutACommandOfTheUsersItAsksAndStartsNothing() throws Exception {
        act(model::findCause);

        assertThat(window.view).isEqualTo("replay");
        assertThat(notice().about()).isEqualTo(Notice.About.GAME);
        assertThat(model.phase().getValue()).isInstanceOf(Phase.Ready.class);
        assertThat(scratch.resolve("started")).doesNotExist();

        act(() -> model.draft().timeout.set("soon"));
        findCause("game");
        assertThat(notice().text()).contains("timeout");
        findCause("'game");
        assertThat(notice().text()).contains("quote");
        assertThat(model.experiments().getValue()).isEmpty();
    }

    @Test
    void theAnswerLastsFromTheLogsToTheRunsAndBackAndGoesWithTheMatch() throws Exception {
        findCause(game("unsaved"));
        FinishedReplay replay = finished();
        List<ReplayExperiment> experiments = model.experiments().getValue();
        assertThat(replay.result().orElseThrow().dependsOn()).contains(ReplayRunPart.ROLLBACKS);
        assertThat(experiments)
                .map(ReplayExperiment::status)
                .contains(ReplayExperiment.Status.DIFFERS)
                .doesNotContain(ReplayExperiment.Status.RUNNING);

        act(model::showRuns);
        MatchAnalysis runs = window.match.get().orElseThrow().state().analysis();
        assertThat(window.view).isEqualTo("debug");
        assertThat(runs.divergence().orElseThrow().frame()).isEqualTo(40);
        assertThat(runs.causes().getFirst().id()).isEqualTo("depends-on-rollbacks");

        act(model::stopInDebugger);
        assertThat(notice().about()).isEqualTo(Notice.About.DEBUGGER);
        Path seen = scratch.resolve("seen.script");
        Path debugger = Files.writeString(
                scratch.resolve("Debugger.java"),
                "void main(String[] args) throws Exception { Files.copy(Path.of(args[0]), Path.of(args[1])); System.exit(3); }");
        act(() -> {
            model.draft()
                    .debugger
                    .set("'%s/bin/java' '%s' {script} '%s'".formatted(System.getProperty("java.home"), debugger, seen));
            model.stopInDebugger();
        });
        assertThat(Files.readAllLines(seen)).containsSequence("break", "step\t40\ttrace");
        assertThat(notice().text()).contains("code 3");

        act(model::showLogs);
        assertThat(window.opener.paths()).containsExactly(logs());
        assertThat(model.experiments().getValue()).isEqualTo(experiments);
        act(() -> model.keep(scratch.resolve("kept")));
        assertThat(failures).isEmpty();
        act(() -> model.keep(scratch.resolve("kept")));
        assertThat(failures).singleElement().asString().contains("already exists");

        act(window.opener::closeMatch);
        assertThat(model.finished()).isEmpty();
        assertThat(replay.runsFolder().orElseThrow().getParent()).doesNotExist();
        assertThat(replay.games().started().getFirst().log().getParent()).doesNotExist();
        assertThat(scratch.resolve("kept/suspect.jsonl")).exists();
    }

    @Test
    void runningAgainFromTheRunsGoesBackAndReplaysTheLogs() throws Exception {
        findCause(game("unsaved"));
        Path earlierRuns = finished().runsFolder().orElseThrow();
        act(model::showRuns);

        act(() -> {
            model.draft().command.set("no-such-game");
            model.start();
        });

        assertThat(window.opener.paths()).containsExactly(logs());
        assertThat(finished().failure()).contains("cannot be started", "no-such-game");
        assertThat(earlierRuns).doesNotExist();
    }

    @Test
    void aGameThatFailsGetsItsMessageAndNoCauseAndItsCommandIsRemembered() throws Exception {
        findCause(game("crash"));

        assertThat(finished().failure()).contains("exit code 1", "out of ammo");
        assertThat(finished().result()).isEmpty();
        assertThat(finished().runsFolder()).isEmpty();

        close();
        startWindow();
        assertThat(read(() -> model.draft().command.get())).isEqualTo(game("crash"));
        assertThat(games()).isEmpty();
    }

    @Test
    void aRelativeProgramIsTheProjectsAndOnlyThisMatchsPeersGetTheirBuilds() throws Exception {
        Future<?> saved =
                window.project().save(Map.of("game", "./bin/game -x", "game.bob", "wine g.exe", "game.cho", "old"));
        saved.get();

        GameLaunchSettings settings = read(() -> model.draft().settings());

        assertThat(settings.command())
                .containsExactly(window.project().folder().resolve("bin/game").toString(), "-x");
        assertThat(settings.peerCommands()).isEqualTo(Map.of("bob", List.of("wine", "g.exe")));
    }

    @Test
    void aDriverWithoutBreakIsNamedAndNoDebuggerStarts() throws Exception {
        findCause(game("unsaved no-break"));
        act(() -> {
            model.draft().debugger.set("no-such-debugger");
            model.stopInDebugger();
        });

        assertThat(notice().text()).contains("lack `break`");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancel", "close the match", "open it again", "close the window"})
    void stoppingLeavesNoProcessAndNoFile(String how) throws Exception {
        Path pids = Files.createDirectory(scratch.resolve("pids"));
        String command = game("hang '" + pids + "' {log}");
        read(Executors.callable(() -> {
            model.draft().command.set(command);
            model.start();
        }));
        await(() -> pids.toFile().list().length > 0);
        Path log = Path.of(
                List.of(games().findFirst().orElseThrow().info().arguments().orElseThrow())
                        .getLast());
        assertThat(log.getParent()).exists();

        read(Executors.callable(() -> {
            switch (how) {
                case "cancel" -> model.job().cancel();
                case "close the match" -> window.opener.closeMatch();
                case "open it again" -> window.open(List.of(logs()));
                default -> window.opener.close();
            }
        }));

        await(() -> Files.notExists(log.getParent()));
        assertThat(games()).isEmpty();
        assertThat(model.phase().getValue())
                .isInstanceOf(how.equals("cancel") ? Phase.Cancelled.class : Phase.Ready.class);
        assertThat(failures).isEmpty();
    }
}
