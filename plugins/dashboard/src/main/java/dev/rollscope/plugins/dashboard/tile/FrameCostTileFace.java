package dev.rollscope.plugins.dashboard.tile;

import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.plugins.dashboard.model.SelectedMetrics;
import dev.rollscope.plugins.dashboard.tile.MetricTile.Face;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.widget.UiFactory;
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
final class FrameCostTileFace implements Face {
    private static final Map<Metric, String> PERCENTILES = new EnumMap<>(Map.of(
            Metric.FRAME_COST_P50,
            "p50",
            Metric.FRAME_COST_P95,
            "p95",
            Metric.FRAME_COST_P99,
            "p99",
            Metric.FRAME_COST_MAX,
            "worst"));

    private final ObservableValue<ColorPalette> palette;
    private final Tile dial = new Tile(Tile.SkinType.BAR_GAUGE);
    private final Label number = UiFactory.label("", "tile-number");
    private final Label caption = UiFactory.label("", "tile-note");
    private final Map<Metric, Label> values = new EnumMap<>(Metric.class);
    private final Map<Metric, Label> limits = new EnumMap<>(Metric.class);
    private final VBox node;
    private boolean over;

    FrameCostTileFace(ObservableValue<ColorPalette> palette) {
        this.palette = palette;
        dial.setAnimated(false);
        dial.setValueVisible(false);
        dial.setTextVisible(false);
        dial.setTextColor(Color.TRANSPARENT);
        dial.setBackgroundColor(Color.TRANSPARENT);
        dial.setMouseTransparent(true);
        dial.setFocusTraversable(false);
        dial.setManaged(false);
        palette.subscribe(_ -> updateColors());

        // The arc fills only the tile's lower part, so the tile is placed by where its arc will be.
        Pane room = UiFactory.growing(new Pane(dial));
        room.setMinHeight(0);
        room.layoutBoundsProperty().subscribe(bounds -> {
            double size = Math.max(50, Math.min(bounds.getWidth() / 0.9, (bounds.getHeight() - 16) / 0.4));
            dial.resizeRelocate((bounds.getWidth() - size) / 2, bounds.getHeight() / 2 - 0.65 * size, size, size);
        });
        node = new VBox(1, number, caption, room);
        node.setMinHeight(0);
        PERCENTILES.forEach((metric, name) -> {
            Label value = UiFactory.rigid(UiFactory.label("", "tile-rank"));
            Label limit = UiFactory.label("", "judged", "standing");
            values.put(metric, value);
            limits.put(metric, limit);
            Label rank = UiFactory.label(name, "tile-rank", "muted");
            rank.setMinWidth(38);
            node.getChildren().add(UiFactory.row(4, rank, value, UiFactory.spacer(), limit));
        });
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void show(SelectedMetrics selection, PeerStatistics card, PerformanceBudget budget) {
        double p95 = card.value(Metric.FRAME_COST_P95).orNaN();
        Optional<Double> limit = Optional.ofNullable(budget.limits().get(Metric.FRAME_COST_P95));
        OptionalDouble rate = selection.series().profiles().match().tickRate();
        double end = limit.orElse(1000 / rate.orElse(Double.NaN));
        number.setText(DisplayUnit.MILLISECONDS.text(p95));
        caption.setText(
                Double.isFinite(p95 / end)
                        ? "p95: " + DisplayUnit.SHARE.text(Math.rint(1000 * p95 / end) / 1000) + " of "
                                + (limit.isPresent()
                                        ? "its budget"
                                        : "a " + DisplayUnit.MILLISECONDS.text(end) + " tick")
                        : "p95");
        dial.setValue(p95 / end > 0 ? Math.clamp(100 * p95 / end, 1, 100) : 0);
        over = p95 > end;
        updateColors();
        List<PerformanceBudget.Check> checks = selection.checks(budget);
        values.forEach((metric, label) ->
                label.setText(DisplayUnit.MILLISECONDS.text(card.value(metric).orNaN())));
        limits.forEach((metric, label) -> {
            Optional<PerformanceBudget.Check> check =
                    checks.stream().filter(each -> each.metric() == metric).findFirst();
            UiFactory.setState(
                    label,
                    PerformanceBudget.Result.class,
                    check.map(PerformanceBudget.Check::result).orElse(null));
            label.setText(check.map(each -> (each.result() == PerformanceBudget.Result.WITHIN
                                            || each.stats().equals(card)
                                    ? ""
                                    : each.stats().peer() + " ")
                            + switch (each.result()) {
                                case OVER -> "over ";
                                case WITHIN -> "within ";
                                case UNKNOWN -> "limit ";
                            }
                            + DisplayUnit.MILLISECONDS.text(each.limit()))
                    .orElse(""));
        });
    }

    private void updateColors() {
        ColorPalette colours = palette.getValue();
        dial.setBarBackgroundColor(colours.line());
        dial.setBarColor(over ? colours.bad() : colours.accent());
    }
}
