package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.session.PluginLoader;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.ui.shell.MainWindow;
import dev.rollscope.ui.shell.MainWindowTabs;
import dev.rollscope.ui.shell.SampleMatch;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.MatchTimelineData;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.SaveDialog;
import dev.rollscope.ui.workspace.WindowPreferences;
import dev.rollscope.ui.workspace.WorkspaceAutosave;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** The whole window on a headless screen, driven by keys and mouse and read as a user reads it. */
final class WindowDriver implements AfterEachCallback {
    static final Path SAMPLES = Path.of(System.getProperty("rollscope.root"), "sample-data");

    private final FxRobot robot = new FxRobot();
    private Workbench workbench;
    private MainWindow window;
    private MainWindowTabs perspectives;
    private Path folder;
    private Path plugins;
    private WindowPreferences preferences = WindowPreferences.unsaved();

    /** Starts on the named view, with ignore rules kept in {@code scratch}. */
    WindowDriver start(Path scratch, String view) throws Exception {
        return start(scratch, view, _ -> {});
    }

    WindowDriver start(Path scratch, String view, Consumer<MainWindow> beforeShowing) throws Exception {
        folder = scratch;
        workbench = Workbench.with(new PluginLoader(plugins == null ? scratch.resolve("no-plugins") : plugins));
        perspectives = MainWindowTabs.load(workbench.plugins(), view);
        IgnoreRules rules = IgnoreRules.read(ignoreFile(), List.of());
        FxToolkit.registerPrimaryStage();
        FxToolkit.setupStage(stage -> {
            window = new MainWindow(workbench, rules, perspectives, preferences, SampleMatch.listedIn(SAMPLES));
            beforeShowing.accept(window);
            stage.setScene(window.scene(1600, 1000, false));
            stage.setX(0);
            stage.setY(0);
            stage.show();
            stage.requestFocus();
        });
        return settle();
    }

    WindowDriver withPlugins(Path jars) {
        plugins = jars;
        return this;
    }

    /** With preferences and workspaces kept in {@code scratch} too. */
    WindowDriver startRemembering(Path scratch) throws Exception {
        preferences = WindowPreferences.load(scratch.resolve("window.properties"));
        return start(scratch, "debug");
    }

    WindowDriver restart() throws Exception {
        stop();
        return startRemembering(folder);
    }

    /** For what the window finds out by itself. The limit only ends a hang. */
    WindowDriver await(Predicate<MatchTimelineData> wanted) throws TimeoutException {
        WaitForAsyncUtils.waitFor(
                5,
                TimeUnit.MINUTES,
                () -> wanted.test(settle().state().document().get()));
        return this;
    }

    MatchState state() {
        return read(() -> window.opener().shown().get().orElseThrow());
    }

    Match match() {
        return state().document().get().match();
    }

    long frame() {
        return state().cursor().get().frame();
    }

    /** The verdict of the open match, which the banner is checked to show. */
    Verdict verdict() {
        Verdict verdict = state().document().get().analysis().verdict();
        assertThat(text("#verdict-headline")).isEqualTo(BasicWidgetFactory.curlyQuotes(verdict.headline()));
        return verdict;
    }

    Optional<Long> desyncFrame() {
        Optional<Divergence> first = state().document().get().analysis().divergence();
        return verdict() instanceof Verdict.Desync ? first.map(Divergence::frame) : Optional.empty();
    }

    Optional<String> failure() {
        return settle().read(() -> window.opener().failure().get());
    }

    /** Runs the first action that the command palette finds for the words. */
    WindowDriver command(String words) {
        return press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.P).type(words).press(KeyCode.ENTER);
    }

    Path ignoreFile() {
        return folder.resolve(IgnoreRules.FILE_NAME);
    }

    FxRobot robot() {
        return robot;
    }

    MainWindowTabs perspectives() {
        return perspectives;
    }

    MainWindow shell() {
        return window;
    }

    WindowDriver open(Path... paths) {
        robot.interact(() -> window.opener().open(List.of(paths)));
        return settle();
    }

    /** The headless screen has no file dialog, so the user is taken to choose and confirm this file. */
    WindowDriver choosing(Path file) {
        robot.interact(() -> SaveDialog.install(node(".shell").getScene(), workbench.inputs(), _ -> Optional.of(file)));
        return this;
    }

    WindowDriver press(KeyCode... keys) {
        robot.push(keys);
        return settle();
    }

    WindowDriver type(String text) {
        robot.write(text, 0);
        return settle();
    }

    /** By id, style class or text. */
    WindowDriver click(String query) {
        robot.clickOn(query);
        return settle();
    }

    /** The headless screen does not turn a right click into a request for a menu, so that is sent too. */
    WindowDriver rightClick(Node node) {
        robot.clickOn(node, MouseButton.SECONDARY);
        robot.interact(() -> node.fireEvent(
                new ContextMenuEvent(ContextMenuEvent.CONTEXT_MENU_REQUESTED, 0, 0, 100, 100, false, null)));
        return settle();
    }

    WindowDriver goTo(long frame) {
        return press(KeyCode.CONTROL, KeyCode.G).type(Long.toString(frame)).press(KeyCode.ENTER);
    }

    /** Waits until the window has nothing left to compute. The limit only ends a hang. */
    WindowDriver settle() {
        CompletableFuture<Void> idle = new CompletableFuture<>();
        Platform.runLater(() -> window.whenIdle(() -> idle.complete(null)));
        idle.orTimeout(5, TimeUnit.MINUTES).join();
        return this;
    }

    <T> T read(Callable<T> reading) {
        return WaitForAsyncUtils.waitForAsyncFx(60_000, reading);
    }

    Node node(String query) {
        return robot.lookup(query).query();
    }

    /** All the visible text in a node, in reading order, with a bar between the pieces. */
    String text(String query) {
        Node node = node(query);
        return read(() -> textOf(node));
    }

    /** The rows of a table or list that are in sight, from the top. */
    List<String> rows(String query) {
        Node grid = node(query);
        return read(() -> cells(grid).map(WindowDriver::textOf).toList());
    }

    Node row(String query, String text) {
        Node grid = node(query);
        return read(() -> cells(grid)
                .filter(cell -> textOf(cell).contains(text))
                .findFirst()
                .orElseThrow());
    }

    private static Stream<Node> cells(Node grid) {
        return Stream.of(".table-row-cell", ".list-cell")
                .flatMap(kind -> grid.lookupAll(kind).stream())
                .filter(cell -> cell.isVisible() && cell.getParent().isVisible() && !((IndexedCell<?>) cell).isEmpty())
                .sorted(Comparator.comparingInt(cell -> ((IndexedCell<?>) cell).getIndex()));
    }

    private static String textOf(Node node) {
        if (!node.isVisible()) {
            return "";
        }
        Stream<String> pieces = switch (node) {
            case TextInputControl input -> Stream.of(input.getText());
            case Labeled labeled
            when labeled.getText() != null && !labeled.getText().isEmpty() -> Stream.of(labeled.getText());
            case Parent parent
            when parent.getAccessibleText() == null ->
                parent.getChildrenUnmodifiable().stream().map(WindowDriver::textOf);
            default -> Stream.ofNullable(node.getAccessibleText());
        };
        return pieces.filter(piece -> !piece.isEmpty()).collect(Collectors.joining(" | "));
    }

    @Override
    public void afterEach(ExtensionContext context) throws TimeoutException {
        stop();
    }

    private void stop() throws TimeoutException {
        if (window != null) {
            robot.interact(window::close);
            preferences.flush();
            WorkspaceAutosave.flush();
            FxToolkit.cleanupStages();
        }
    }
}
