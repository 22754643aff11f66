package dev.rollscope.ui.shell;

import static java.util.Objects.requireNonNull;

import dev.rollscope.api.IgnoreRules;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.workspace.Workspace;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.Action;
import dev.rollscope.ui.action.Actions;
import dev.rollscope.ui.action.MatchActions;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.UndoHistory;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.theme.Theme;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.SaveDialog;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.Image;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The content of the window: bars around the start page or a perspective. */
public final class Shell implements AutoCloseable {
    private final Workbench workbench;
    private final Opener opener;
    private final Perspectives perspectives;
    private final Preferences preferences;
    private final List<SampleMatch> samples;
    private final Map<View, PanelLayout> layouts = new HashMap<>();
    private final Actions everywhere = new Actions();
    private final BorderPane frame = new BorderPane();
    private final StackPane root = Nodes.styled(new StackPane(frame), "shell");
    private final StackPane body = new StackPane();
    private final FileActions files;
    private final StatusLine status;
    private final StringProperty title = new SimpleStringProperty("Rollscope");
    private final ObjectProperty<Optional<String>> success = new SimpleObjectProperty<>(Optional.empty());

    private Optional<OpenMatch> match = Optional.empty();
    private Actions actions = everywhere;
    private @Nullable StartPage startPage;

    /** Its views listen to a palette of their own, so that the theme keeps none of them alive. */
    private record OpenMatch(View.Context context, ObjectProperty<Palette> palette, Map<View, Node> built) {}

    public Shell(
            Workbench workbench,
            IgnoreRules ignored,
            Perspectives perspectives,
            Preferences preferences,
            List<SampleMatch> samples) {
        this.workbench = workbench;
        this.perspectives = perspectives;
        this.preferences = preferences;
        this.samples = samples;
        workbench.inputs().add(List.of(ignored.file()));
        opener = new Opener(workbench, ignored, preferences, this::adopt);
        files = new FileActions(root, opener, preferences);
        status = new StatusLine(opener);
        bindActions();
        frame.setCenter(new Notices(body, opener.failure(), success));
        frame.setBottom(status);
        root.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (root.getChildren().size() == 1) {
                actions.press(event);
            }
        });
        Drops.accept(root, perspectives, opener);
        opener.shown().subscribe(this::take);
        opener.loading().subscribe(load -> load.ifPresent(_ -> perspectives.showMatch()));
        perspectives.chosen().subscribe(this::show);
    }

    /** A picture is laid out at its own size, whatever the screen allows the window. */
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

    public static Image icon() {
        return new Image(requireNonNull(Shell.class.getResource("/dev/rollscope/ui/icons/rollscope-128.png"))
                .toExternalForm());
    }

    /** "match-42", or "ann.jsonl and 2 more". */
    static String describe(List<Path> paths) {
        return paths.stream()
                        .findFirst()
                        .map(path -> Objects.toString(
                                path.toAbsolutePath().normalize().getFileName(), "/"))
                        .orElse("")
                + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : "");
    }

    public Opener opener() {
        return opener;
    }

    public ObservableValue<String> title() {
        return title;
    }

    /** Whether everything that was asked for has been loaded and computed. */
    public boolean isIdle() {
        return opener.isIdle();
    }

    boolean isShowing() {
        return root.getScene().getWindow().isShowing();
    }

    Image picture() {
        SnapshotParameters parameters = new SnapshotParameters();
        parameters.setViewport(new Rectangle2D(0, 0, root.getWidth(), root.getHeight()));
        return root.snapshot(parameters, null);
    }

    private void take(Optional<MatchState> shown) {
        layouts.keySet().removeIf(View.OfMatch.class::isInstance);
        match = shown.map(state -> {
            Actions own = everywhere.copy();
            MatchActions.bind(own, state);
            own.on(Action.CLOSE, opener::closeMatch);
            state.document().subscribe(status::show);
            ObjectProperty<Palette> palette =
                    new SimpleObjectProperty<>(preferences.theme().get().palette());
            View.Context context = new View.Context(
                    state,
                    own,
                    palette,
                    opener.ignoring(),
                    text -> success.set(Optional.of(text)),
                    new View.Source(workbench, opener.paths(), opener.matches()::size));
            MatchActions.bindUndo(own, state.history(), context.announce());
            own.on(Action.RESET_LAYOUT, () -> resetLayout(state.history()));
            own.on(Action.OPEN_LAYOUT, files::addLayout);
            own.on(Action.ASSIGN_LOGS, () -> opener.draft(this::showAssignments));
            own.on(Action.LIVE, opener::toggleLive);
            own.on(
                    Action.SAVE_WORKSPACE,
                    () -> files.saveWorkspace(
                            context, perspectives.chosen().get().name()));
            return new OpenMatch(context, palette, new HashMap<>());
        });
        title.set(shown.isPresent() ? describe(opener.paths()) + " – Rollscope" : "Rollscope");
        show();
    }

    private void show() {
        View view = perspectives.chosen().get();
        Optional<OpenMatch> inFront = match.filter(_ -> view instanceof View.OfMatch);
        actions = inFront.map(open -> open.context.actions()).orElse(everywhere);
        body.getChildren()
                .setAll(
                        switch (view) {
                            case View.Standalone alone ->
                                perspectives.nodeOf(alone, paths -> build(view, () -> alone.create(desk(paths))));
                            case View.OfMatch ofMatch ->
                                match.map(open -> open.built.computeIfAbsent(
                                                view, _ -> build(view, () -> ofMatch.create(open.context))))
                                        .orElseGet(this::startPage);
                        });
        frame.setTop(new TopBar(opener, actions, match.map(open -> open.context.state()), perspectives));
        Nodes.show(status, inFront.isPresent());
        root.requestFocus();
    }

    private Node build(View view, Supplier<Node> create) {
        try {
            Node node = create.get();
            layouts.put(view, PanelLayout.attach(view.name(), node, preferences.layout()));
            return node;
        } catch (RuntimeException | LinkageError e) {
            opener.fail(e);
            return Grid.placeholder("The " + view.title() + " perspective failed: " + e);
        }
    }

    private void adopt(Workspace workspace) {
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
        layouts.values().forEach(PanelLayout::apply);
    }

    private View.Desk desk(ObservableValue<List<Path>> paths) {
        return new View.Desk(
                workbench,
                opener.ignoring().rules(),
                opener.background(),
                preferences.theme().map(Theme::palette),
                paths,
                opening -> opener.open(Load.Plan.of(opening).assigning(workbench.assignments())));
    }

    private Node startPage() {
        if (startPage == null) {
            startPage = new StartPage(opener, everywhere, preferences, samples);
        }
        return startPage;
    }

    private void bindActions() {
        everywhere.on(Action.OPEN, files::openFiles);
        everywhere.on(Action.OPEN_FOLDER, files::openFolder);
        everywhere.on(Action.RESET_LAYOUT, () -> layOut(Map.of()));
        everywhere.on(Action.SWITCH_THEME, preferences::switchTheme);
        everywhere.on(Action.PALETTE, this::showPalette);
        everywhere.on(Action.KEYS, () -> cover(new KeyList(this::uncover)));
    }

    private void showAssignments(AssignmentDraft draft) {
        cover(new AssignmentSheet(
                draft,
                opener.background(),
                assignments -> {
                    uncover();
                    opener.assign(assignments);
                },
                this::uncover));
    }

    private void showPalette() {
        CommandPalette commands = new CommandPalette(actions, this::uncover);
        cover(commands);
        commands.focus();
    }

    private void cover(Node sheet) {
        uncover();
        root.getChildren().add(sheet);
        sheet.requestFocus();
    }

    private void uncover() {
        root.getChildren().retainAll(frame);
        root.requestFocus();
    }

    @Override
    public void close() {
        opener.close();
    }
}
