package dev.rollscope.ui.shell;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.ActionRegistry;
import dev.rollscope.ui.action.BuiltInUiAction;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.loading.LiveLogPoller;
import dev.rollscope.ui.loading.MatchLoader;
import dev.rollscope.ui.loading.MatchOpener;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.CursorPlaybackController;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The bar at the top: the perspectives' tabs, the name of the match, and the playback buttons. */
final class MainToolBar extends HBox {
    private static final double ROOMY = 1530;
    private static final double USUAL = 1340;
    /** Below this width, the buttons that have a shortcut are hidden. */
    private static final double NARROW = 1190;

    private final ActionRegistry actions;

    MainToolBar(MatchOpener opener, ActionRegistry actions, Optional<MatchState> state, MainWindowTabs perspectives) {
        super(6);
        this.actions = actions;
        setId("top-bar");
        setMinWidth(0);
        setAlignment(Pos.CENTER_LEFT);
        ImageView logo = new ImageView(MainWindow.icon());
        logo.setFitWidth(22);
        logo.setFitHeight(22);
        ObservableList<Node> items = getChildren();
        items.addAll(
                logo, shownFromWidth(USUAL, BasicWidgetFactory.rigid(BasicWidgetFactory.label("Rollscope", "brand"))));
        items.add(tabs(perspectives));
        state.ifPresent(match -> items.add(title(opener, match)));
        items.add(BasicWidgetFactory.spacer());
        if (state.isPresent() && perspectives.chosen().get() instanceof View.OfMatch) {
            items.addAll(playbackButtons(state.get()));
            items.add(liveMenu(opener.live()));
        }
        Button commands = actions.button(BuiltInUiAction.PALETTE, Feather.COMMAND);
        commands.textProperty().bind(widthProperty().map(width -> width.doubleValue() < ROOMY ? "" : "Commands"));
        items.add(shownFromWidth(NARROW, actions.button(BuiltInUiAction.OPEN, Feather.FOLDER)));
        items.add(shownFromWidth(NARROW, actions.button(BuiltInUiAction.SWITCH_THEME, Feather.SUN)));
        items.add(shownFromWidth(NARROW, actions.button(BuiltInUiAction.SHORTCUTS, Feather.HELP_CIRCLE)));
        items.add(commands);
    }

    private Node shownFromWidth(double least, Node node) {
        widthProperty().subscribe((_, width) -> BasicWidgetFactory.show(node, width.doubleValue() >= least));
        return node;
    }

    private Node title(MatchOpener opener, MatchState state) {
        Label title = BasicWidgetFactory.label("", "muted");
        title.setId("match-title");
        MenuButton others = BasicWidgetFactory.rigid(BasicWidgetFactory.menu("match-menu"));
        state.document().subscribe(document -> {
            Match match = document.match();
            title.setText(Objects.requireNonNullElse(match.id(), MatchLoader.describe(opener.paths())) + " · "
                    + MessagePhrases.count(match.peers().size(), "peer")
                    + match.tickRate().stream()
                            .mapToObj(rate -> " · " + NumberFormatter.significant(rate, 4) + " Hz")
                            .collect(Collectors.joining()));
            List<MatchAnalysis> all = opener.matches();
            BasicWidgetFactory.show(
                    others, all.size() > 1 && document.analysis().complete());
            others.setText("match " + (all.indexOf(document.analysis()) + 1) + " of " + all.size());
            others.getItems().clear();
            IntStream.range(0, all.size()).forEach(index -> others.getItems().add(item(opener, index)));
            BuiltInUiAction assign = BuiltInUiAction.ASSIGN_LOGS;
            others.getItems()
                    .addAll(
                            new SeparatorMenuItem(),
                            BasicWidgetFactory.item(assign.title(), () -> actions.run(assign)));
        });
        return BasicWidgetFactory.row(4, shownFromWidth(NARROW, title), others);
    }

    private static MenuItem item(MatchOpener opener, int index) {
        MatchAnalysis analysis = opener.matches().get(index);
        String name = Objects.requireNonNullElse(analysis.match().id(), "Match " + (index + 1))
                + (analysis.match().group().earlierRun() ? " (an earlier run)" : "");
        return BasicWidgetFactory.item(
                name + ": " + TextFitter.elideEnd(analysis.verdict().headline(), UiFonts.TEXT, 480),
                () -> opener.switchTo(analysis));
    }

    private static Node tabs(MainWindowTabs perspectives) {
        HBox tabs = BasicWidgetFactory.rigid(BasicWidgetFactory.styled(new HBox(4), "tabs"));
        for (View view : perspectives.all()) {
            ToggleButton tab = ButtonFactory.option(view.title(), perspectives.chosen(), view);
            tab.setId("tab-" + view.name());
            tabs.getChildren().add(tab);
        }
        return tabs;
    }

    private List<Node> playbackButtons(MatchState state) {
        CursorPlaybackController playback = state.playback();
        Button play = BasicWidgetFactory.styled(actions.button(BuiltInUiAction.PLAY, Feather.PLAY), "accent");
        playback.playing().subscribe(on -> play.setGraphic(new FontIcon(on ? Feather.PAUSE : Feather.PLAY)));
        MenuButton speed = BasicWidgetFactory.rigid(new MenuButton());
        speed.setId("speed");
        speed.setFocusTraversable(false);
        speed.textProperty().bind(playback.speed().map(factor -> times(factor.doubleValue())));
        CursorPlaybackController.SPEEDS.forEach(factor -> speed.getItems()
                .add(BasicWidgetFactory.item(
                        times(factor), () -> playback.speed().set(factor))));
        GoToFrameField position = new GoToFrameField(state);
        actions.on(BuiltInUiAction.GO_TO_FRAME, position::requestFocus);
        return List.of(
                actions.button(BuiltInUiAction.PREVIOUS_DIVERGENCE, Feather.CHEVRONS_LEFT),
                shownFromWidth(NARROW, actions.button(BuiltInUiAction.PREVIOUS_FRAME, Feather.CHEVRON_LEFT)),
                play,
                shownFromWidth(NARROW, actions.button(BuiltInUiAction.NEXT_FRAME, Feather.CHEVRON_RIGHT)),
                actions.button(BuiltInUiAction.NEXT_DIVERGENCE, Feather.CHEVRONS_RIGHT),
                position,
                speed);
    }

    private Node liveMenu(LiveLogPoller live) {
        CheckMenuItem follow = new CheckMenuItem(BuiltInUiAction.LIVE.titleWithKeys());
        follow.setOnAction(_ -> actions.run(BuiltInUiAction.LIVE));
        CheckMenuItem stop = new CheckMenuItem("Stop on the first desync");
        stop.selectedProperty().bindBidirectional(live.stopsOnDesync());
        MenuButton menu = BasicWidgetFactory.rigid(new MenuButton("", new FontIcon(Feather.RADIO), follow, stop));
        menu.setId("live");
        menu.setTooltip(new Tooltip("Live logs"));
        menu.setFocusTraversable(false);
        menu.textProperty().bind(live.on().map(on -> on ? "Live" : ""));
        menu.setOnShowing(_ -> follow.setSelected(live.on().getValue()));
        HBox.setMargin(menu, new Insets(0, 8, 0, 0));
        return menu;
    }

    private static String times(double factor) {
        return NumberFormatter.significant(factor, 3) + "×";
    }

    /** Shows the cursor's position. When it has the focus, it takes a frame number to go to. */
    private static final class GoToFrameField extends TextField {
        private static final PseudoClass INVALID = PseudoClass.getPseudoClass("danger");

        GoToFrameField(MatchState state) {
            setId("position");
            setPrefWidth(216);
            setMinWidth(USE_PREF_SIZE);
            setFocusTraversable(false);
            setTooltip(new Tooltip(BuiltInUiAction.GO_TO_FRAME.titleWithKeys()));
            state.cursor().subscribe(cursor -> {
                if (!isFocused()) {
                    setText(cursor.describe());
                    // It never shrinks, or the tool bar would be laid out again and again while scrubbing.
                    setPrefWidth(Math.max(getPrefWidth(), 24 + 6.2 * getLength()));
                }
            });
            focusedProperty().subscribe((_, editing) -> {
                pseudoClassStateChanged(INVALID, false);
                Cursor cursor = state.cursor().get();
                setText(editing ? Long.toString(cursor.frame()) : cursor.describe());
                if (editing) {
                    selectAll();
                    // Again later, since the click that gave the focus goes on to place the caret.
                    Platform.runLater(this::selectAll);
                }
            });
            setOnAction(_ -> {
                String digits = getText().replaceAll("[\\s,_]", "");
                boolean valid = digits.matches("-?\\d{1,16}");
                pseudoClassStateChanged(INVALID, !valid);
                if (valid) {
                    state.goTo(Long.parseLong(digits));
                    getParent().requestFocus();
                }
            });
            addEventFilter(KeyEvent.KEY_PRESSED, event -> {
                if (event.getCode() == KeyCode.ESCAPE) {
                    getParent().requestFocus();
                }
            });
        }
    }
}
