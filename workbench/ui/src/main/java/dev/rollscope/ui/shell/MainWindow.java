package dev.rollscope.ui.shell;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.settings.IgnoreRules;
import dev.rollscope.session.workspace.SavedWorkspace;
import dev.rollscope.ui.MatchPaletteAction;
import dev.rollscope.ui.View;
import dev.rollscope.ui.WindowControl;
import dev.rollscope.ui.WindowPlugins;
import dev.rollscope.ui.action.ActionRegistry;
import dev.rollscope.ui.action.BuiltInUiAction;
import dev.rollscope.ui.action.MatchActionBinder;
import dev.rollscope.ui.action.NamedAction;
import dev.rollscope.ui.dialog.CommandPalette;
import dev.rollscope.ui.dialog.FileDialogActions;
import dev.rollscope.ui.dialog.LogAssignmentDialog;
import dev.rollscope.ui.dialog.ShortcutListDialog;
import dev.rollscope.ui.loading.LogAssignmentDraft;
import dev.rollscope.ui.loading.MatchOpener;
import dev.rollscope.ui.state.Background;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.UndoHistory;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.ColorTheme;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.SaveDialog;
import dev.rollscope.ui.workspace.PanelLayoutController;
import dev.rollscope.ui.workspace.ProjectSettings;
import dev.rollscope.ui.workspace.WindowPreferences;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.animation.AnimationTimer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.Image;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The window's content: the tool bar, the start page or a perspective, and the status bar. */
public final class MainWindow implements AutoCloseable {
    /** Results cause layout and layout causes more work, so one idle pulse is not enough. */
    private static final int IDLE_PULSES = 3;

    private final Workbench workbench;
    private final MatchOpener opener;
    private final MainWindowTabs perspectives;
    private final WindowPreferences preferences;
    private final List<SampleMatch> samples;
    private final Map<View, PanelLayoutController> layouts = new HashMap<>();
    private final ActionRegistry globalActions = new ActionRegistry();
    private final BorderPane frame = new BorderPane();
    private final StackPane root = BasicWidgetFactory.styled(new StackPane(frame), "shell");
    private final StackPane body = new StackPane();
    private final WindowPlugins plugins;
    private final Map<NamedAction, MatchPaletteAction> pluginActions = new HashMap<>();
    private final FileDialogActions files;
    private final MatchStatusBar status;
    private final PluginAccess control = new PluginAccess();
    private final ObjectProperty<Optional<String>> success = new SimpleObjectProperty<>(Optional.empty());

    private Optional<OpenMatch> match = Optional.empty();
    private ActionRegistry actions = globalActions;
    private @Nullable StartPage startPage;

    /** It has its own palette property, so that the theme's listeners do not keep a closed match's views alive. */
    private record OpenMatch(View.Context context, ObjectProperty<ColorPalette> palette, Map<View, Node> built) {}

    private final class PluginAccess implements WindowControl {
        private final ObjectProperty<Optional<View.Context>> shown = new SimpleObjectProperty<>(Optional.empty());
        private final Map<Class<?>, Object> shared = new HashMap<>();

        @Override
        public ObservableValue<Optional<View.Context>> match() {
            return shown;
        }

        @Override
        public void showView(String name) {
            perspectives.choose(name);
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
            if (!shared.containsKey(type)) {
                shared.put(type, create.get());
            }
            return type.cast(requireNonNull(shared.get(type)));
        }
    }

    public MainWindow(
            Workbench workbench,
            IgnoreRules ignored,
            MainWindowTabs perspectives,
            WindowPreferences preferences,
            List<SampleMatch> samples) {
        this.workbench = workbench;
        this.perspectives = perspectives;
        this.preferences = preferences;
        this.samples = samples;
        workbench.inputs().add(List.of(ignored.file()));
        opener = new MatchOpener(workbench, ignored, preferences, this::applyWorkspace);
        plugins = new WindowPlugins(workbench.plugins(), opener::fail);
        files = new FileDialogActions(root, opener, preferences);
        status = new MatchStatusBar(opener);
        bindActions();
        frame.setCenter(new NotificationBar(body, List.of(opener.failure(), plugins.problems()), success));
        frame.setBottom(status);
        root.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (root.getChildren().size() == 1) {
                actions.press(event);
            }
        });
        acceptDrops();
        opener.shown().subscribe(this::showMatch);
        opener.job().running().subscribe(loading -> {
            if (loading) {
                perspectives.showMatch();
            }
        });
        perspectives.chosen().subscribe(this::show);
    }

    /** With {@code exactSize}, as for a screenshot, the content has that size even on a smaller screen. */
    public Scene scene(double width, double height, boolean exactSize) {
        if (exactSize) {
            root.setMinSize(width, height);
            root.setMaxSize(width, height);
        }
        Scene scene = new Scene(exactSize ? new Group(root) : root, width, height);
        SaveDialog.install(scene, workbench.inputs());
        preferences.theme().subscribe(theme -> {
            theme.applyTo(scene);
            match.ifPresent(open -> open.palette.set(theme.palette()));
        });
        root.requestFocus();
        return scene;
    }

    static Image icon() {
        return new Image(requireNonNull(MainWindow.class.getResource("/dev/rollscope/ui/icons/rollscope-128.png"))
                .toExternalForm());
    }

    public MatchOpener opener() {
        return opener;
    }

    /** Whether everything that was asked for has been loaded and computed. */
    public boolean isIdle() {
        return opener.isIdle();
    }

    /** Runs the task once the window is on screen and has been idle for a few pulses. */
    public void whenIdle(Runnable task) {
        new AnimationTimer() {
            private int idlePulses;

            @Override
            public void handle(long now) {
                idlePulses = isIdle() && root.getScene().getWindow().isShowing() ? idlePulses + 1 : 0;
                if (idlePulses == IDLE_PULSES) {
                    stop();
                    task.run();
                }
            }
        }.start();
    }

    public Image snapshot() {
        SnapshotParameters parameters = new SnapshotParameters();
        parameters.setViewport(new Rectangle2D(0, 0, root.getWidth(), root.getHeight()));
        return root.snapshot(parameters, null);
    }

    private void showMatch(Optional<MatchState> shown) {
        layouts.keySet().removeIf(View.OfMatch.class::isInstance);
        match = shown.map(this::bindMatch);
        control.shown.set(match.map(OpenMatch::context));
        show();
    }

    private OpenMatch bindMatch(MatchState state) {
        ActionRegistry own = globalActions.copy();
        ObjectProperty<ColorPalette> palette =
                new SimpleObjectProperty<>(preferences.theme().get().palette());
        Consumer<String> announce = text -> success.set(Optional.of(text));
        View.Source source = new View.Source(
                workbench, opener.paths(), opener.matches()::size, opener::add, opener.layouts(), opener::reopener);
        View.Context context =
                new View.Context(state, own, palette, opener.ignoring(), announce, source, plugins, control);
        MatchActionBinder.bind(own, state, announce);
        own.on(BuiltInUiAction.CLOSE, opener::closeMatch);
        own.on(BuiltInUiAction.ADD_LOGS, files::addLogs);
        own.on(BuiltInUiAction.RESET_LAYOUT, () -> resetLayout(state.history()));
        own.on(BuiltInUiAction.OPEN_LAYOUT, files::addLayout);
        own.on(BuiltInUiAction.ASSIGN_LOGS, () -> opener.draft(this::showAssignments));
        own.on(BuiltInUiAction.LIVE, opener::toggleLive);
        own.on(
                BuiltInUiAction.SAVE_WORKSPACE,
                () -> files.saveWorkspace(context, perspectives.chosen().get().name()));
        pluginActions.forEach((named, action) -> {
            if (plugins.call(() -> action.appliesTo(context), _ -> false)) {
                own.on(named, () -> run(action, context));
            }
        });
        state.document().subscribe(_ -> status.show(inFront()));
        return new OpenMatch(context, palette, new HashMap<>());
    }

    /** Empty while the start page or a standalone perspective is shown. */
    private Optional<View.Context> inFront() {
        return match.filter(_ -> perspectives.chosen().get() instanceof View.OfMatch)
                .map(OpenMatch::context);
    }

    private void show() {
        View view = perspectives.chosen().get();
        actions = inFront().map(View.Context::actions).orElse(globalActions);
        Node page = switch (view) {
            case View.Standalone alone ->
                perspectives.nodeOf(alone, paths -> build(view, () -> alone.create(desk(paths))));
            case View.OfMatch ofMatch ->
                match.map(open -> nodeOf(ofMatch, open)).orElseGet(this::startPage);
        };
        body.getChildren().setAll(page);
        frame.setTop(new MainToolBar(opener, actions, match.map(open -> open.context.state()), perspectives));
        status.show(inFront());
        root.requestFocus();
    }

    private Node nodeOf(View.OfMatch view, OpenMatch open) {
        return open.built.computeIfAbsent(view, _ -> build(view, () -> view.create(open.context)));
    }

    private Node build(View view, Supplier<Node> create) {
        Node node = plugins.call(
                create,
                thrown ->
                        CompactTableViewFactory.placeholder("The " + view.title() + " perspective failed: " + thrown));
        layouts.put(view, new PanelLayoutController(view.name(), node, preferences.layout()));
        return node;
    }

    private void run(MatchPaletteAction action, View.Context context) {
        try {
            action.run(context);
        } catch (Throwable e) {
            opener.fail(e);
        }
    }

    private void applyWorkspace(SavedWorkspace workspace) {
        layOut(workspace.layout());
        perspectives.choose(workspace.view());
    }

    private void resetLayout(UndoHistory history) {
        Map<String, String> before = Map.copyOf(preferences.layout());
        history.edit("resetting the panels", () -> layOut(Map.of()), () -> layOut(before));
    }

    private void layOut(Map<String, String> layout) {
        preferences.layout().clear();
        preferences.layout().putAll(layout);
        layouts.values().forEach(PanelLayoutController::apply);
    }

    private View.Desk desk(ObservableValue<List<Path>> paths) {
        ObservableValue<ColorPalette> palette = preferences.theme().map(ColorTheme::palette);
        Consumer<View.Opening> open = opening -> opener.open(opening, workbench.assignments());
        return new View.Desk(workbench, opener.ignoring().rules(), opener.background(), palette, paths, open);
    }

    private Node startPage() {
        if (startPage == null) {
            startPage = new StartPage(opener, globalActions, preferences, samples);
        }
        return startPage;
    }

    private void bindActions() {
        globalActions.on(BuiltInUiAction.OPEN, files::openFiles);
        globalActions.on(BuiltInUiAction.OPEN_FOLDER, files::openFolder);
        globalActions.on(BuiltInUiAction.RESET_LAYOUT, () -> layOut(Map.of()));
        globalActions.on(BuiltInUiAction.SWITCH_THEME, preferences::switchTheme);
        globalActions.on(BuiltInUiAction.PALETTE, this::showPalette);
        globalActions.on(
                BuiltInUiAction.SHORTCUTS, () -> showDialog(new ShortcutListDialog(actions, this::closeDialog)));
        // Asking for the keys while loading leaves out an action that throws there.
        for (MatchPaletteAction action : plugins.load(
                MatchPaletteAction.class,
                each -> each.title() + "\n" + each.keys().strip())) {
            pluginActions.put(globalActions.add(action.title(), action.keys(), plugins::report), action);
        }
    }

    private void showAssignments(LogAssignmentDraft draft) {
        Consumer<List<LogToPeerAssignment>> apply = assignments -> {
            closeDialog();
            opener.assign(assignments);
        };
        showDialog(new LogAssignmentDialog(draft, opener.background(), apply, this::closeDialog));
    }

    private void showPalette() {
        CommandPalette commands = new CommandPalette(actions, this::closeDialog);
        showDialog(commands);
        commands.focus();
    }

    private void showDialog(Node dialog) {
        closeDialog();
        root.getChildren().add(dialog);
        dialog.requestFocus();
    }

    private void closeDialog() {
        root.getChildren().retainAll(frame);
        root.requestFocus();
    }

    @Override
    public void close() {
        opener.close();
    }

    private void acceptDrops() {
        PseudoClass dropping = PseudoClass.getPseudoClass("dropping");
        root.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
                root.pseudoClassStateChanged(dropping, true);
            }
        });
        root.setOnDragExited(_ -> root.pseudoClassStateChanged(dropping, false));
        root.setOnDragDropped(event -> {
            List<File> files = event.getDragboard().getFiles();
            List<Path> paths = files.stream().map(File::toPath).toList();
            if (!perspectives.offer(paths)) {
                opener.drop(paths, files.size() == 1 && files.getFirst().isFile());
            }
            event.setDropCompleted(true);
        });
    }
}
