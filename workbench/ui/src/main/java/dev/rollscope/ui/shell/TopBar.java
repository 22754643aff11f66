package dev.rollscope.ui.shell;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.Action;
import dev.rollscope.ui.action.Actions;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Playback;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.TextFit;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The name of the match, the perspectives, and the transport. */
final class TopBar extends HBox {
    private static final double ROOMY = 1500;
    private static final double USUAL = 1260;
    /** Below this, only what the keys and the palette do not stand in for is left. */
    private static final double NARROW = 1160;

    private final Actions actions;

    TopBar(Opener opener, Actions actions, Optional<MatchState> state, Perspectives perspectives) {
        super(6);
        this.actions = actions;
        setId("top-bar");
        setMinWidth(0);
        setAlignment(Pos.CENTER_LEFT);
        ImageView logo = new ImageView(Shell.icon());
        logo.setFitWidth(22);
        logo.setFitHeight(22);
        getChildren().addAll(logo, from(USUAL, Nodes.rigid(Nodes.label("Rollscope", "brand"))));
        getChildren()
                .addAll(
                        tabs(perspectives),
                        state.map(match -> title(opener, match)).orElseGet(Region::new),
                        Nodes.spacer());
        state.filter(_ -> perspectives.chosen().get() instanceof View.OfMatch).ifPresent(match -> {
            getChildren().addAll(transport(match));
            getChildren().add(liveMenu(opener.live()));
        });
        Button commands = Nodes.rigid(actions.button(Action.PALETTE, Feather.COMMAND));
        commands.textProperty().bind(widthProperty().map(width -> width.doubleValue() < ROOMY ? "" : "Commands"));
        getChildren()
                .addAll(
                        from(NARROW, actions.button(Action.OPEN, Feather.FOLDER)),
                        from(NARROW, actions.button(Action.SWITCH_THEME, Feather.SUN)),
                        from(NARROW, actions.button(Action.KEYS, Feather.HELP_CIRCLE)),
                        commands);
    }

    /** Shown while the bar is at least this wide. */
    private Node from(double least, Node node) {
        widthProperty().subscribe((_, width) -> Nodes.show(node, width.doubleValue() >= least));
        return node;
    }

    private Node title(Opener opener, MatchState state) {
        Label title = Nodes.label("", "muted");
        title.setId("match-title");
        MenuButton others = Nodes.rigid(Nodes.menu("match-menu"));
        state.document().subscribe(document -> {
            Match match = document.match();
            title.setText(Objects.requireNonNullElse(match.id(), Shell.describe(opener.paths())) + " · "
                    + Words.count(match.peers().size(), "peer")
                    + match.tickRate().stream()
                            .mapToObj(rate -> " · " + Words.rounded(BigDecimal.valueOf(rate), 4) + " Hz")
                            .collect(Collectors.joining()));
            List<Analysis> all = opener.matches();
            Nodes.show(others, all.size() > 1 && document.analysis().complete());
            others.setText("match " + (all.indexOf(document.analysis()) + 1) + " of " + all.size());
            others.getItems()
                    .setAll(IntStream.range(0, all.size())
                            .mapToObj(index -> item(opener, index))
                            .toList());
            others.getItems()
                    .addAll(
                            new SeparatorMenuItem(),
                            Nodes.item(Action.ASSIGN_LOGS.title(), () -> actions.run(Action.ASSIGN_LOGS)));
        });
        return Nodes.row(4, from(NARROW, title), others);
    }

    private static MenuItem item(Opener opener, int index) {
        Analysis analysis = opener.matches().get(index);
        String name = Objects.requireNonNullElse(analysis.match().id(), "Match " + (index + 1))
                + (analysis.match().group().earlierRun() ? " (an earlier run)" : "");
        return Nodes.item(
                name + ": " + TextFit.start(analysis.verdict().headline(), Fonts.TEXT, 480),
                () -> opener.switchTo(analysis));
    }

    private static Node tabs(Perspectives perspectives) {
        ObjectProperty<View> chosen = perspectives.chosen();
        HBox tabs = Nodes.rigid(Nodes.styled(new HBox(4), "tabs"));
        for (View view : perspectives.all()) {
            ToggleButton tab = new ToggleButton(view.title());
            tab.setFocusTraversable(false);
            tab.setOnAction(_ -> {
                chosen.set(view);
                tab.setSelected(true);
            });
            tab.setId("tab-" + view.name());
            tab.setSelected(chosen.get().equals(view));
            tabs.getChildren().add(tab);
        }
        return tabs;
    }

    private List<Node> transport(MatchState state) {
        Playback playback = state.playback();
        Button play = Nodes.styled(actions.button(Action.PLAY, Feather.PLAY), "accent");
        playback.playing().subscribe(on -> play.setGraphic(new FontIcon(on ? Feather.PAUSE : Feather.PLAY)));
        MenuButton speed = Nodes.rigid(new MenuButton());
        speed.setId("speed");
        speed.setFocusTraversable(false);
        speed.textProperty().bind(playback.speed().map(factor -> times(factor.doubleValue())));
        Playback.SPEEDS.forEach(factor -> speed.getItems()
                .add(Nodes.item(times(factor), () -> playback.speed().set(factor))));
        PositionField position = new PositionField(state);
        actions.on(Action.GO_TO_FRAME, position::requestFocus);
        return List.of(
                actions.button(Action.PREVIOUS_DIVERGENCE, Feather.CHEVRONS_LEFT),
                from(NARROW, actions.button(Action.PREVIOUS_FRAME, Feather.CHEVRON_LEFT)),
                play,
                from(NARROW, actions.button(Action.NEXT_FRAME, Feather.CHEVRON_RIGHT)),
                actions.button(Action.NEXT_DIVERGENCE, Feather.CHEVRONS_RIGHT),
                position,
                speed);
    }

    private Node liveMenu(Live live) {
        CheckMenuItem follow = new CheckMenuItem(Action.LIVE.title() + "  (" + Action.LIVE.keysText() + ")");
        follow.setOnAction(_ -> actions.run(Action.LIVE));
        CheckMenuItem stop = new CheckMenuItem("Stop on the first desync");
        stop.selectedProperty().bindBidirectional(live.stopsOnDesync());
        MenuButton menu = Nodes.rigid(new MenuButton("", new FontIcon(Feather.RADIO), follow, stop));
        menu.setId("live");
        menu.setTooltip(new Tooltip("Live logs"));
        menu.setFocusTraversable(false);
        menu.textProperty().bind(live.on().map(on -> on ? "Live" : ""));
        menu.setOnShowing(_ -> follow.setSelected(live.on().getValue()));
        HBox.setMargin(menu, new Insets(0, 8, 0, 0));
        return menu;
    }

    private static String times(double factor) {
        return Words.rounded(BigDecimal.valueOf(factor), 3) + "×";
    }
}
