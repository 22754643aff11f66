package dev.rollscope.ui.widget;

import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.state.BackgroundJob;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorPalette;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import javafx.scene.text.TextAlignment;
import org.controlsfx.control.SegmentedButton;
import org.jspecify.annotations.Nullable;

/** Makes the labels, rows, split panes and menus that every view needs. */
@PluginApi
public final class BasicWidgetFactory {
    private static final Pattern CODE_SPAN = Pattern.compile("`([\\w.-]+)`");

    private BasicWidgetFactory() {}

    public static <T extends Node> T styled(T node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    public static Label label(String text, String... styleClasses) {
        return styled(new Label(text), styleClasses);
    }

    /** A label that wraps, and is never cut short. */
    public static Label paragraph(String text, String... styleClasses) {
        Label label = label(curlyQuotes(text), styleClasses);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** Messages put names between backticks for the terminal; the window shows quotation marks. */
    public static String curlyQuotes(String text) {
        return CODE_SPAN.matcher(text).replaceAll("“$1”");
    }

    /** How every search field matches: the text contains each word of the query, in any order and any case. */
    public static Predicate<String> containsWords(String query) {
        List<String> words = List.of(query.toLowerCase(Locale.ROOT).split("\\s+", -1));
        return text -> words.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
    }

    public static Region spacer() {
        return growing(new Region());
    }

    /** Takes the spare room in a row or a column. */
    public static <T extends Node> T growing(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    /** Keeps its width when a row is short of room. */
    public static <T extends Region> T rigid(T region) {
        region.setMinWidth(Region.USE_PREF_SIZE);
        return region;
    }

    public static HBox row(double spacing, Node... children) {
        HBox row = new HBox(spacing, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** Side by side, with a divider at each share of the width. */
    public static SplitPane splitRow(List<? extends Node> panels, double... dividers) {
        SplitPane split = new SplitPane(panels.toArray(Node[]::new));
        split.setDividerPositions(dividers);
        return split;
    }

    public static SplitPane splitColumn(List<? extends Node> panels, double... dividers) {
        SplitPane split = splitRow(panels, dividers);
        split.setOrientation(Orientation.VERTICAL);
        return split;
    }

    /** Inserts panels after the first one as soon as they are needed, which a growing log may show only later. */
    public static SplitPane insertWhen(
            SplitPane split, ObservableValue<Boolean> needed, Supplier<List<Node>> panels, double... dividers) {
        int without = split.getItems().size();
        needed.subscribe(now -> {
            if (now && split.getItems().size() == without) {
                split.getItems().addAll(1, panels.get());
                split.setDividerPositions(dividers);
            }
        });
        return split;
    }

    /** Asks for files to be dropped, and shows the job's progress instead while it reads them. */
    public static Region dropZone(BackgroundJob job, String prompt, String detail, Node... buttons) {
        HBox tools = new HBox(8, buttons);
        tools.setAlignment(Pos.CENTER);
        Label lines = label(detail, "muted");
        lines.setTextAlignment(TextAlignment.CENTER);
        VBox request = new VBox(10, label(prompt, "start-prompt"), lines, tools);
        request.setAlignment(Pos.CENTER);
        request.visibleProperty().bind(job.running().not());
        return styled(new StackPane(request, new JobProgressBar(job, 360)), "drop-zone");
    }

    /** Scrolls up and down only. */
    public static ScrollPane scroller(Node content) {
        ScrollPane scroller = new ScrollPane(content);
        scroller.setFitToWidth(true);
        scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        return scroller;
    }

    /** Adds a style sheet that lies beside the view's class. */
    public static <T extends Parent> T withCss(T root, Class<?> view, String name) {
        root.getStylesheets().add(Objects.requireNonNull(view.getResource(name)).toExternalForm());
        return root;
    }

    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    /** Shows an unmanaged label beside a point, within a parent of the given size. */
    public static void showBeside(Label hover, String text, double x, double y, double width, double height) {
        hover.setText(text);
        hover.setVisible(true);
        hover.applyCss();
        double w = Math.min(hover.prefWidth(-1), width - 8);
        double h = hover.prefHeight(w);
        double left = Math.max(4, x + 14 + w < width ? x + 14 : x - 14 - w);
        hover.resizeRelocate(left, Math.max(0, Math.min(y + 12, height - h - 2)), w, h);
    }

    public static Circle peerDot(int peerIndex) {
        Circle dot = new Circle(4);
        dot.setStyle("-fx-fill: " + ColorPalette.peerCss(peerIndex));
        return dot;
    }

    public static MenuItem peerItem(int peerIndex, String name, Runnable action) {
        MenuItem item = item(name, action);
        item.setGraphic(peerDot(peerIndex));
        return item;
    }

    /** A drop-down that shows and picks the cursor's peer. */
    public static MenuButton peerPicker(MatchState state, String id, String prefix) {
        MenuButton menu = menu(id);
        menu.textProperty().bind(state.cursor().map(at -> prefix + at.peer().name()));
        state.cursor().map(Cursor::peerIndex).subscribe(peer -> menu.setGraphic(peerDot(peer)));
        state.document().map(document -> document.match().peerNames()).subscribe(names -> {
            menu.getItems().clear();
            IntStream.range(0, names.size())
                    .forEach(at -> menu.getItems().add(peerItem(at, names.get(at), () -> state.focusPeer(at))));
        });
        return menu;
    }

    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(_ -> action.run());
        return item;
    }

    /** A borderless drop-down. Its text may come from a log, so underscores are not mnemonics. */
    public static MenuButton menu(String id) {
        MenuButton menu = styled(new MenuButton(), "quiet");
        menu.setId(id);
        menu.setMnemonicParsing(false);
        menu.setFocusTraversable(false);
        return menu;
    }

    /** Titles each button by its constant's name: MISS_RATES gives "Miss rates". */
    public static <E extends Enum<E>> SegmentedButton switcher(ObjectProperty<E> choice) {
        return switcher(
                choice,
                each -> each.name().charAt(0)
                        + each.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    /** One button for each constant, of which exactly one is selected. */
    public static <E extends Enum<E>> SegmentedButton switcher(ObjectProperty<E> choice, Function<E, String> title) {
        SegmentedButton switcher = new SegmentedButton();
        for (E option : choice.get().getDeclaringClass().getEnumConstants()) {
            ToggleButton button = ButtonFactory.option(title.apply(option), choice, option);
            choice.subscribe(chosen -> button.setSelected(chosen == option));
            switcher.getButtons().add(button);
        }
        return rigid(switcher);
    }

    /** Handles clicks of the primary button only, since the other one opens a menu. */
    public static void onClick(Node node, Consumer<MouseEvent> action) {
        node.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
                action.accept(event);
            }
        });
    }

    /** Builds and shows a menu on each right click. */
    public static void onMenu(Node node, Supplier<List<MenuItem>> items) {
        ContextMenu menu = new ContextMenu();
        node.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> menu.hide());
        node.setOnContextMenuRequested(event -> {
            menu.getItems().setAll(items.get());
            menu.show(node, event.getScreenX(), event.getScreenY());
            event.consume();
        });
    }

    /** Sets the one pseudo-class that names the constant, as {@code :in-sync} for IN_SYNC. */
    public static <E extends Enum<E>> void setState(Node node, Class<E> type, @Nullable E value) {
        for (E option : type.getEnumConstants()) {
            String name = option.name().toLowerCase(Locale.ROOT).replace('_', '-');
            node.pseudoClassStateChanged(PseudoClass.getPseudoClass(name), option == value);
        }
    }
}
