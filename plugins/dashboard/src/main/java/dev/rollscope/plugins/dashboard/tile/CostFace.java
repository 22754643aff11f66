package dev.rollscope.plugins.dashboard.tile;

import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.analysis.performance.Unit;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.widget.Nodes;
import eu.hansolo.tilesfx.Tile;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** The 95th percentile of the frame cost on a dial that ends at its budget, or else at one tick; then the other ranks. */
final class CostFace implements Face {
    private static final Map<Figure, String> RANKS = new EnumMap<>(Map.of(
            Figure.FRAME_COST_P50,
            "p50",
            Figure.FRAME_COST_P95,
            "p95",
            Figure.FRAME_COST_P99,
            "p99",
            Figure.FRAME_COST_MAX,
            "worst"));

    private final ObservableValue<Palette> palette;
    private final Tile dial = new Tile(Tile.SkinType.BAR_GAUGE);
    private final Label number = Nodes.label("", "tile-number");
    private final Label caption = Nodes.label("", "tile-note");
    private final Map<Figure, Label> values = new EnumMap<>(Figure.class);
    private final Map<Figure, Label> limits = new EnumMap<>(Figure.class);
    private final VBox node;
    private boolean over;

    CostFace(ObservableValue<Palette> palette) {
        this.palette = palette;
        dial.setAnimated(false);
        dial.setValueVisible(false);
        dial.setTextVisible(false);
        dial.setTextColor(Color.TRANSPARENT);
        dial.setBackgroundColor(Color.TRANSPARENT);
        dial.setMouseTransparent(true);
        dial.setFocusTraversable(false);
        dial.setManaged(false);
        palette.subscribe(_ -> colour());

        // The arc fills only the tile's lower part, so the tile is placed by where its arc will be.
        Pane room = Nodes.growing(new Pane(dial));
        room.setMinHeight(0);
        room.layoutBoundsProperty().subscribe(bounds -> {
            double size = Math.max(50, Math.min(bounds.getWidth() / 0.9, (bounds.getHeight() - 16) / 0.4));
            dial.resizeRelocate((bounds.getWidth() - size) / 2, bounds.getHeight() / 2 - 0.65 * size, size, size);
        });
        node = new VBox(1, number, caption, room);
        node.setMinHeight(0);
        RANKS.forEach((figure, name) -> {
            Label value = Nodes.rigid(Nodes.label("", "tile-rank"));
            Label limit = Nodes.label("", "judged", "standing");
            values.put(figure, value);
            limits.put(figure, limit);
            Label rank = Nodes.label(name, "tile-rank", "muted");
            rank.setMinWidth(38);
            node.getChildren().add(Nodes.row(4, rank, value, Nodes.spacer(), limit));
        });
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void show(Selection selection, Scorecard card, Budget budget) {
        double p95 = card.amount(Figure.FRAME_COST_P95).orNaN();
        Optional<Double> limit = Optional.ofNullable(budget.limits().get(Figure.FRAME_COST_P95));
        OptionalDouble rate = selection.curves().profiles().match().tickRate();
        double end = limit.orElse(1000 / rate.orElse(Double.NaN));
        number.setText(Unit.MILLISECONDS.text(p95));
        caption.setText(
                Double.isFinite(p95 / end)
                        ? "p95: " + Unit.SHARE.text(Math.rint(1000 * p95 / end) / 1000) + " of "
                                + (limit.isPresent() ? "its budget" : "a " + Unit.MILLISECONDS.text(end) + " tick")
                        : "p95");
        dial.setValue(p95 / end > 0 ? Math.clamp(100 * p95 / end, 1, 100) : 0);
        over = p95 > end;
        colour();
        List<Budget.Check> checks = selection.checks(budget);
        values.forEach((figure, label) ->
                label.setText(Unit.MILLISECONDS.text(card.amount(figure).orNaN())));
        limits.forEach((figure, label) -> {
            Optional<Budget.Check> check =
                    checks.stream().filter(each -> each.figure() == figure).findFirst();
            Nodes.mark(
                    label, Budget.Result.class, check.map(Budget.Check::result).orElse(null));
            label.setText(check.map(each -> (each.result() == Budget.Result.WITHIN
                                            || each.card().equals(card)
                                    ? ""
                                    : each.card().peer() + " ")
                            + switch (each.result()) {
                                case OVER -> "over ";
                                case WITHIN -> "within ";
                                case UNKNOWN -> "limit ";
                            }
                            + Unit.MILLISECONDS.text(each.limit()))
                    .orElse(""));
        });
    }

    private void colour() {
        Palette colours = palette.getValue();
        dial.setBarBackgroundColor(colours.line());
        dial.setBarColor(over ? colours.bad() : colours.accent());
    }
}
