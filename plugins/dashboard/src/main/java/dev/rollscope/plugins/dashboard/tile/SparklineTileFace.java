package dev.rollscope.plugins.dashboard.tile;

import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.plugins.dashboard.model.MetricGroup;
import dev.rollscope.plugins.dashboard.model.SelectedMetrics;
import dev.rollscope.plugins.dashboard.tile.MetricTile.Face;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.widget.UiFactory;
import java.util.Arrays;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** A large number, a line of detail, and how the number went over time. */
final class SparklineTileFace implements Face {
    private final MetricGroup group;
    private final Label number = UiFactory.rigid(UiFactory.label("", "tile-number"));
    private final Label unit = UiFactory.label("", "tile-note");
    private final Label detail = UiFactory.label("", "tile-note");
    private final CanvasPane sparkline;
    private final VBox node;
    private double[] sparks = {};
    private int peer;

    SparklineTileFace(MetricGroup group, ObservableValue<ColorPalette> palette) {
        this.group = group;
        sparkline = UiFactory.growing(new CanvasPane(palette, this::paint));
        sparkline.setPrefHeight(0);
        detail.setWrapText(true);
        HBox value = new HBox(4, number, unit);
        value.setAlignment(Pos.BASELINE_LEFT);
        node = new VBox(value, detail, sparkline);
        node.setMinHeight(0);
    }

    @Override
    public Node node() {
        return node;
    }

    @Override
    public void show(SelectedMetrics selection, PeerStatistics card, PerformanceBudget budget) {
        Metric lead = group.mainMetric(selection.statistics());
        DisplayUnit.Written written = lead.unit().write(card.value(lead).orNaN());
        boolean joined = !written.toString().contains(" ");
        number.setText(joined ? written.toString() : written.number());
        unit.setText(((joined ? "" : written.symbol()) + " " + group.qualifier(lead)).strip());
        detail.setText(group.detail(card));
        UiFactory.show(detail, !detail.getText().isEmpty());
        sparks = selection.sparklines().getOrDefault(group, sparks);
        peer = selection.indexOf(card.peer());
        sparkline.repaint();
    }

    private void paint(CanvasPen pen) {
        double room = pen.height() - 7;
        double highest = Arrays.stream(sparks).filter(Double::isFinite).max().orElse(0);
        ColorPalette palette = pen.palette();
        for (int at = 0; at < sparks.length && room > 3; at++) {
            double pitch = pen.width() / sparks.length;
            double height = sparks[at] > 0 ? Math.max(2, Math.min(room, 34) * sparks[at] / highest) : 1;
            Color colour = sparks[at] > 0 ? palette.tint(palette.peer(peer), 0.6) : palette.line();
            pen.fill(colour, at * pitch, pen.height() - 3 - height, pitch - 1, height);
        }
    }
}
