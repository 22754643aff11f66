package dev.rollscope.plugins.dashboard.tile;

import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.metric.MetricValue;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.plugins.dashboard.model.MetricGroup;
import dev.rollscope.plugins.dashboard.model.SelectedMetrics;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.UiFactory;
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
final class MetricTile {
    /** TilesFX scales the border as if a tile of this size were shrunk. */
    private static final double NOMINAL_SIZE = 250;

    private final MetricGroup group;
    private final Face face;
    private final ObservableValue<ColorPalette> palette;
    private final ObjectProperty<MetricGroup> picked;
    private final Tile tile = new Tile(Tile.SkinType.CUSTOM);
    private final Label peer = UiFactory.label("", "tile-note");
    private final Label absence = UiFactory.label("", "tile-absent");
    private final Label advice = UiFactory.label("", "tile-note");
    private final VBox placeholder = UiFactory.growing(new VBox(absence, advice));
    private final Label budgetStatus = UiFactory.paragraph("", "standing");
    private final VBox content;
    private final Tooltip tooltip = ButtonFactory.tooltip();
    private boolean over;

    MetricTile(
            MetricGroup group, Face face, ObservableValue<ColorPalette> palette, ObjectProperty<MetricGroup> picked) {
        this.group = group;
        this.face = face;
        this.palette = palette;
        this.picked = picked;
        advice.setWrapText(true);
        placeholder.setMinHeight(0);
        UiFactory.show(face.node(), false);
        HBox heading = UiFactory.row(
                4, UiFactory.rigid(UiFactory.label(group.title(), "tile-title")), UiFactory.spacer(), peer);
        content = UiFactory.styled(
                new VBox(heading, UiFactory.growing(face.node()), placeholder, budgetStatus), "tile-content", "judged");
        content.setMinSize(0, 0);

        tile.setId("tile-" + group.name().toLowerCase(Locale.ROOT).replace('_', '-'));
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
                        .map(MetricTile::toWholePixel)
                        .orElse(0.0));
        content.translateYProperty()
                .bind(content.parentProperty()
                        .flatMap(Node::layoutYProperty)
                        .map(MetricTile::toWholePixel)
                        .orElse(0.0));

        tile.setTooltip(tooltip);
        tile.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
                picked.set(group);
            }
        });
        palette.subscribe(_ -> updateColors());
        picked.subscribe(_ -> updateColors());
    }

    private static double toWholePixel(Number position) {
        return Math.rint(position.doubleValue()) - position.doubleValue();
    }

    Node node() {
        return tile;
    }

    void show(SelectedMetrics selection, PerformanceBudget budget) {
        MatchStatistics board = selection.statistics();
        Metric lead = group.mainMetric(board);
        PeerStatistics card = group.worstPeer(board);
        boolean known = card.value(lead) instanceof MetricValue.Known;
        UiFactory.show(face.node(), known);
        UiFactory.show(placeholder, !known);
        switch (card.value(lead)) {
            case MetricValue.Known _ -> face.show(selection, card, budget);
            case MetricValue.Missing(String what) -> explain("Not known", what);
            case MetricValue.NotApplicable(String why) -> explain("None", why);
        }
        UiFactory.show(peer, known && board.peers().size() > 1);
        if (!peer.getText().equals(card.peer())) {
            peer.setText(card.peer());
            peer.setGraphic(UiFactory.peerDot(selection.indexOf(card.peer())));
        }

        Optional<PerformanceBudget.Check> check = selection.worstCheck(budget, group);
        UiFactory.show(budgetStatus, check.isPresent());
        UiFactory.setState(
                content,
                PerformanceBudget.Result.class,
                check.map(PerformanceBudget.Check::result).orElse(null));
        check.ifPresent(worst -> budgetStatus.setText(describeCheck(worst, lead, card)));
        Stream<String> breaches = selection.checks(budget).stream()
                .filter(each ->
                        group.metrics().contains(each.metric()) && each.result() != PerformanceBudget.Result.WITHIN)
                .map(each -> (each.result() == PerformanceBudget.Result.OVER ? "Over budget: " : "Not checked: ")
                        + each.metric().noun() + " of " + each.stats().peer() + ". " + each.detail());
        tooltip.setText(
                Stream.concat(group.tooltipLines(board).stream(), breaches).collect(Collectors.joining("\n")));
        if (over
                != check.filter(worst -> worst.result() == PerformanceBudget.Result.OVER)
                        .isPresent()) {
            over = !over;
            updateColors();
        }
    }

    private void explain(String state, String sentence) {
        absence.setText(state);
        advice.setText(UiFactory.curlyQuotes(sentence));
    }

    /** The worst breach may be of another peer than the one on show. */
    private static String describeCheck(PerformanceBudget.Check check, Metric lead, PeerStatistics shown) {
        Metric metric = check.metric();
        return switch (check.result()) {
            case WITHIN -> "Within budget";
            case UNKNOWN -> "Budget not checked";
            case OVER ->
                "Over budget"
                        + (check.stats().equals(shown)
                                ? ""
                                : " on " + Wording.peer(check.stats().peer())) + ": "
                        + (metric == lead ? "" : metric.noun() + " ")
                        + (metric.moreIsBetter() ? "below " : "above ")
                        + metric.unit().text(check.limit());
        };
    }

    private void updateColors() {
        ColorPalette colours = palette.getValue();
        tile.setBackgroundColor(over ? colours.tint(colours.bad(), 0.08) : colours.panel());
        tile.setBorderColor(
                over
                        ? colours.bad()
                        : picked.get() == group && group != MetricGroup.FRAME_COST ? colours.accent() : colours.line());
    }

    /** What a tile shows between its title and its standing, when it has a value. */
    interface Face {
        Node node();

        /** {@code card} is of the peer that fares worst. */
        void show(SelectedMetrics selection, PeerStatistics card, PerformanceBudget budget);
    }
}
