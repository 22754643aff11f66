package dev.rollscope.plugins.dashboard;

import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PerformanceBudget.Check;
import dev.rollscope.analysis.performance.PerformanceBudget.Result;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.plugins.dashboard.model.PerformanceTileModel;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import eu.hansolo.tilesfx.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.paint.Color;

/**
 * The frame cost's p95 on a dial that ends at its budget, or else at the length of a frame, above all its percentiles.
 */
final class FrameCostDial extends PerformanceTile.Face {
    private record Row(PerformanceFigure figure, Label value, Label limit) {}

    private final ObservableValue<ColorPalette> palette;
    private final Tile dial = new Tile(Tile.SkinType.BAR_GAUGE);
    private final Label number = BasicWidgetFactory.label("", "tile-number");
    private final Label caption = BasicWidgetFactory.label("", "tile-note");
    private final List<Row> rows = new ArrayList<>();
    private boolean over;

    FrameCostDial(ObservableValue<ColorPalette> palette) {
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
        // TilesFX draws the arc in the lower part of its tile, so the tile is placed to centre the arc.
        Pane room = BasicWidgetFactory.growing(new Pane(dial));
        room.setMinHeight(0);
        room.layoutBoundsProperty().subscribe(bounds -> {
            double size = Math.max(50, Math.min(bounds.getWidth() / 0.9, (bounds.getHeight() - 16) / 0.4));
            dial.resizeRelocate((bounds.getWidth() - size) / 2, bounds.getHeight() / 2 - 0.65 * size, size, size);
        });
        setSpacing(1);
        getChildren().addAll(number, caption, room);
        addRow("p50", PerformanceFigure.FRAME_COST_P50);
        addRow("p95", PerformanceFigure.FRAME_COST_P95);
        addRow("p99", PerformanceFigure.FRAME_COST_P99);
        addRow("worst", PerformanceFigure.FRAME_COST_MAX);
    }

    private void addRow(String name, PerformanceFigure figure) {
        Label title = BasicWidgetFactory.label(name, "tile-percentile", "muted");
        title.setMinWidth(38);
        Label value = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "tile-percentile"));
        Label limit = BasicWidgetFactory.label("", "budgeted", "budget-status");
        rows.add(new Row(figure, value, limit));
        getChildren().add(BasicWidgetFactory.row(4, title, value, BasicWidgetFactory.spacer(), limit));
    }

    @Override
    void show(PerformanceTileModel tile) {
        double p95 = tile.peer().value(PerformanceFigure.FRAME_COST_P95).orNaN();
        double limit = tile.selection().limitOf(PerformanceFigure.FRAME_COST_P95);
        double frameMs =
                1000 / tile.selection().series().profiles().match().tickRate().orElse(Double.NaN);
        double share = p95 / (Double.isNaN(limit) ? frameMs : limit);
        String whole = Double.isNaN(limit) ? "a " + DisplayUnit.MILLISECONDS.text(frameMs) + " frame" : "its budget";
        String ofWhole = DisplayUnit.SHARE.text(Math.rint(1000 * share) / 1000) + " of " + whole;
        number.setText(DisplayUnit.MILLISECONDS.text(p95));
        caption.setText(Double.isFinite(share) ? "p95: " + ofWhole : "p95");
        dial.setValue(share > 0 ? Math.clamp(100 * share, 1, 100) : 0);
        over = share > 1;
        updateColors();
        for (Row row : rows) {
            Optional<Check> check = tile.checks().stream()
                    .filter(each -> each.figure() == row.figure)
                    .findFirst();
            row.value.setText(
                    DisplayUnit.MILLISECONDS.text(tile.peer().value(row.figure).orNaN()));
            row.limit.setText(check.map(worst -> describe(worst, tile.peer())).orElse(""));
            BasicWidgetFactory.setState(
                    row.limit, Result.class, check.map(Check::result).orElse(null));
        }
    }

    private static String describe(Check check, PeerStatistics shown) {
        String peer = check.stats().equals(shown) ? "" : check.stats().peer() + " ";
        String limit = DisplayUnit.MILLISECONDS.text(check.limit());
        return switch (check.result()) {
            case WITHIN -> "within " + limit;
            case OVER -> peer + "over " + limit;
            case UNKNOWN -> peer + "limit " + limit;
        };
    }

    private void updateColors() {
        ColorPalette colors = palette.getValue();
        dial.setBarBackgroundColor(colors.line());
        dial.setBarColor(over ? colors.bad() : colors.accent());
    }
}
