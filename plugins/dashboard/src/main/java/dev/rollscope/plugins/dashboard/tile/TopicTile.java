package dev.rollscope.plugins.dashboard.tile;

import dev.rollscope.analysis.performance.Amount;
import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Scoreboard;
import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.plugins.dashboard.model.Topic;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Nodes;
import eu.hansolo.tilesfx.Tile;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A tile: its title and peer, its face or what to log for one, and how it stands against the budget. */
final class TopicTile {
    /** TilesFX scales the border as if a tile of this size were shrunk. */
    private static final double NOMINAL_SIZE = 250;

    private final Topic topic;
    private final Face face;
    private final ObservableValue<Palette> palette;
    private final ObjectProperty<Topic> picked;
    private final Tile tile = new Tile(Tile.SkinType.CUSTOM);
    private final Label peer = Nodes.label("", "tile-note");
    private final Label absence = Nodes.label("", "tile-absent");
    private final Label advice = Nodes.label("", "tile-note");
    private final VBox instead = Nodes.growing(new VBox(absence, advice));
    private final Label standing = Nodes.paragraph("", "standing");
    private final VBox content;
    private final Tooltip everything = Controls.tooltip();
    private boolean over;

    TopicTile(Topic topic, Face face, ObservableValue<Palette> palette, ObjectProperty<Topic> picked) {
        this.topic = topic;
        this.face = face;
        this.palette = palette;
        this.picked = picked;
        advice.setWrapText(true);
        instead.setMinHeight(0);
        Nodes.show(face.node(), false);
        HBox heading = Nodes.row(4, Nodes.rigid(Nodes.label(topic.title(), "tile-title")), Nodes.spacer(), peer);
        content = Nodes.styled(
                new VBox(heading, Nodes.growing(face.node()), instead, standing), "tile-content", "judged");
        content.setMinSize(0, 0);

        tile.setId("tile-" + topic.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        tile.getStyleClass().add("figure-tile");
        tile.setTextVisible(false);
        tile.setGraphic(content);
        tile.setPrefSize(100, 100);
        tile.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
        tile.setFocusTraversable(false);
        tile.layoutBoundsProperty()
                .subscribe(bounds -> tile.setBorderWidth(
                        NOMINAL_SIZE / Math.max(50, Math.min(bounds.getWidth(), bounds.getHeight()))));
        // The skin puts its content between pixels, which would blur it.
        content.translateXProperty()
                .bind(content.parentProperty()
                        .flatMap(Node::layoutXProperty)
                        .map(TopicTile::toWholePixel)
                        .orElse(0.0));
        content.translateYProperty()
                .bind(content.parentProperty()
                        .flatMap(Node::layoutYProperty)
                        .map(TopicTile::toWholePixel)
                        .orElse(0.0));

        tile.setTooltip(everything);
        tile.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
                picked.set(topic);
            }
        });
        palette.subscribe(_ -> colour());
        picked.subscribe(_ -> colour());
    }

    private static double toWholePixel(Number position) {
        return Math.rint(position.doubleValue()) - position.doubleValue();
    }

    Node node() {
        return tile;
    }

    void show(Selection selection, Budget budget) {
        Scoreboard board = selection.board();
        Figure lead = topic.lead(board);
        Scorecard card = topic.worst(board);
        boolean known = card.amount(lead) instanceof Amount.Known;
        Nodes.show(face.node(), known);
        Nodes.show(instead, !known);
        switch (card.amount(lead)) {
            case Amount.Known _ -> face.show(selection, card, budget);
            case Amount.Missing(String what) -> explain("Not known", what);
            case Amount.Moot(String why) -> explain("None", why);
        }
        Nodes.show(peer, known && board.peers().size() > 1);
        if (!peer.getText().equals(card.peer())) {
            peer.setText(card.peer());
            peer.setGraphic(Nodes.peerDot(selection.indexOf(card.peer())));
        }

        Optional<Budget.Check> check = selection.worstCheck(budget, topic);
        Nodes.show(standing, check.isPresent());
        Nodes.mark(content, Budget.Result.class, check.map(Budget.Check::result).orElse(null));
        check.ifPresent(worst -> standing.setText(words(worst, lead, card)));
        Stream<String> breaches = selection.checks(budget).stream()
                .filter(each -> topic.figures().contains(each.figure()) && each.result() != Budget.Result.WITHIN)
                .map(each -> (each.result() == Budget.Result.OVER ? "Over budget: " : "Not checked: ")
                        + each.figure().noun() + " of " + each.card().peer() + ". " + each.detail());
        everything.setText(Stream.concat(topic.lines(board).stream(), breaches).collect(Collectors.joining("\n")));
        if (over != check.filter(worst -> worst.result() == Budget.Result.OVER).isPresent()) {
            over = !over;
            colour();
        }
    }

    private void explain(String state, String sentence) {
        absence.setText(state);
        advice.setText(Nodes.prose(sentence));
    }

    /** The worst breach may be of another peer than the one on show. */
    private static String words(Budget.Check check, Figure lead, Scorecard shown) {
        Figure figure = check.figure();
        return switch (check.result()) {
            case WITHIN -> "Within budget";
            case UNKNOWN -> "Budget not checked";
            case OVER ->
                "Over budget"
                        + (check.card().equals(shown)
                                ? ""
                                : " on " + Words.peer(check.card().peer())) + ": "
                        + (figure == lead ? "" : figure.noun() + " ")
                        + (figure.moreIsBetter() ? "below " : "above ")
                        + figure.unit().text(check.limit());
        };
    }

    private void colour() {
        Palette colours = palette.getValue();
        tile.setBackgroundColor(over ? colours.tint(colours.bad(), 0.08) : colours.panel());
        tile.setBorderColor(
                over
                        ? colours.bad()
                        : picked.get() == topic && topic != Topic.FRAME_COST ? colours.accent() : colours.line());
    }
}
