package dev.rollscope.ui.shell;

import static java.util.Objects.requireNonNull;

import dev.rollscope.api.Workbench;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.Action;
import dev.rollscope.ui.action.Actions;
import dev.rollscope.ui.action.MatchActions;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.widget.Nodes;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import org.controlsfx.control.NotificationPane;
import org.controlsfx.control.PopOver;
import org.controlsfx.control.StatusBar;
import org.jspecify.annotations.Nullable;

/** The content of the window: bars around either the start page or a perspective on the open match. */
public final class Shell implements AutoCloseable {
    private static final PseudoClass DROPPING = PseudoClass.getPseudoClass("dropping");

    private final Opener opener;
    private final List<View> views;
    private final Preferences preferences;
    private final List<SampleMatch> samples;
    private final Actions everywhere = new Actions();
    private final BorderPane frame = new BorderPane();
    private final StackPane root = Nodes.styled(new StackPane(frame), "shell");
    private final StackPane body = new StackPane();
    private final StatusBar status = new StatusBar();
    private final StringProperty title = new SimpleStringProperty("Rollscope");
    /** Views listen to a copy that is dropped with their match, so that the theme keeps none of them alive. */
    private ObjectProperty<Palette> palette;

    private Actions actions = everywhere;
    private View view;
    private @Nullable StartPage startPage;
    private @Nullable PopOver keyList;

    public Shell(
            Workbench workbench,
            List<PathPattern> ignored,
            List<View> views,
            View view,
            Preferences preferences,
            List<SampleMatch> samples) {

        this.views = views;
        this.view = view;
        this.preferences = preferences;
        this.samples = samples;
        opener = new Opener(workbench, ignored, preferences);
        palette = new SimpleObjectProperty<>(preferences.theme().get().palette());
        bindActions();
        status.setId("status");
        status.getRightItems().add(new LoadProgress(opener, "status-cancel", 160));
        frame.setCenter(notifications());
        frame.setBottom(status);
        root.addEventFilter(KeyEvent.KEY_PRESSED, event -> actions.press(event));
        acceptDrops();
        opener.shown().subscribe(this::show);
    }

    /** A picture is laid out at its own size, whatever the screen allows the window. */
    public Scene scene(double width, double height, boolean exactSize) {
        if (exactSize) {
            root.setMinSize(width, height);
            root.setMaxSize(width, height);
        }
        Scene scene = new Scene(exactSize ? new Group(root) : root, width, height);
        preferences.theme().subscribe(theme -> {
            theme.applyTo(scene);
            palette.set(theme.palette());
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

    Image picture() {
        SnapshotParameters parameters = new SnapshotParameters();
        parameters.setViewport(new Rectangle2D(0, 0, root.getWidth(), root.getHeight()));
        return root.snapshot(parameters, null);
    }

    private void show(Optional<MatchState> shown) {
        actions = everywhere.copy();
        palette = new SimpleObjectProperty<>(preferences.theme().get().palette());
        ObjectProperty<View> chosen = new SimpleObjectProperty<>(view);
        shown.ifPresentOrElse(state -> showMatch(state, chosen), this::showStart);
        frame.setTop(new TopBar(opener, actions, shown, views, chosen));
        root.requestFocus();
    }

    private void showMatch(MatchState state, ObjectProperty<View> chosen) {
        MatchActions.bind(actions, state);
        actions.on(Action.CLOSE, opener::closeMatch);
        View.Context context = new View.Context(state, actions, palette);
        Map<View, Node> built = new HashMap<>();
        chosen.subscribe(next -> {
            view = next;
            body.getChildren().setAll(built.computeIfAbsent(next, _ -> next.create(context)));
        });
        state.document().subscribe(document -> status.setText(StatusLine.of(document)));
        title.set(describe(opener.paths()) + " – Rollscope");
        Nodes.show(status, true);
    }

    private void showStart() {
        if (startPage == null) {
            startPage = new StartPage(opener, everywhere, preferences, samples);
        }
        body.getChildren().setAll(startPage);
        title.set("Rollscope");
        Nodes.show(status, false);
    }

    private Node notifications() {
        NotificationPane pane = new NotificationPane(body);
        Label message = Nodes.paragraph("", "failure");
        message.setId("failure");
        message.maxWidthProperty().bind(body.widthProperty().subtract(90));
        pane.setGraphic(message);
        pane.setOnHidden(_ -> opener.failure().set(Optional.empty()));
        opener.failure()
                .subscribe(failure -> failure.ifPresentOrElse(
                        text -> {
                            message.setText(text.lines().limit(6).collect(Collectors.joining("\n")));
                            pane.show();
                        },
                        pane::hide));
        return pane;
    }

    private void bindActions() {
        everywhere.on(Action.OPEN, () -> {
            FileChooser chooser = new FileChooser();
            chooser.setTitle("Open each peer's log");
            List<File> files = chooser.showOpenMultipleDialog(root.getScene().getWindow());
            opener.open(
                    files == null ? List.of() : files.stream().map(File::toPath).toList());
        });
        everywhere.on(
                Action.OPEN_FOLDER,
                () -> opener.open(Stream.ofNullable(new DirectoryChooser()
                                .showDialog(root.getScene().getWindow()))
                        .map(File::toPath)
                        .toList()));
        everywhere.on(Action.SWITCH_THEME, preferences::switchTheme);
        everywhere.on(Action.PALETTE, this::showPalette);
        everywhere.on(Action.KEYS, this::toggleKeys);
    }

    private void showPalette() {
        CommandPalette commands = new CommandPalette(actions, () -> {
            root.getChildren().retainAll(frame);
            root.requestFocus();
        });
        root.getChildren().retainAll(frame);
        root.getChildren().add(commands);
        commands.focus();
    }

    private void toggleKeys() {
        if (keyList != null && keyList.isShowing()) {
            keyList.hide();
        } else {
            keyList = KeyList.create();
            keyList.getRoot().getStylesheets().setAll(root.getScene().getStylesheets());
            keyList.show(root.lookup("#keys"));
        }
    }

    private void acceptDrops() {
        root.setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
                root.pseudoClassStateChanged(DROPPING, true);
            }
        });
        root.setOnDragExited(_ -> root.pseudoClassStateChanged(DROPPING, false));
        root.setOnDragDropped(event -> {
            List<File> files = event.getDragboard().getFiles();
            opener.drop(
                    files.stream().map(File::toPath).toList(),
                    files.size() == 1 && files.getFirst().isFile());
            event.setDropCompleted(true);
        });
    }

    @Override
    public void close() {
        if (keyList != null) {
            keyList.hide();
        }
        opener.close();
    }
}
