package dev.rollscope.plugins.dashboard.tile;

import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.plugins.dashboard.model.MetricTileModel;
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

/** A large number, a line of detail, and small bars for the number over time. */
final class SparklineTileFace implements MetricTile.Face {
    private final Label number = UiFactory.rigid(UiFactory.label("", "tile-number"));
    private final Label unit = UiFactory.label("", "tile-note");
    private final Label detail = UiFactory.label("", "tile-note");
    private final CanvasPane sparkline;
    private final VBox node;
    private double[] sparks = {};
    private int peer;

    SparklineTileFace(ObservableValue<ColorPalette> palette) {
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
    public void show(MetricTileModel tile) {
        DisplayUnit.Written written = tile.main().unit().write(tile.value().orNaN());
        boolean joined = !written.toString().contains(" ");
        number.setText(joined ? written.toString() : written.number());
        unit.setText(((joined ? "" : written.symbol()) + " " + tile.group().qualifier(tile.main())).strip());
        detail.setText(tile.detail());
        UiFactory.show(detail, !detail.getText().isEmpty());
        sparks = tile.selection().sparklines().getOrDefault(tile.group(), sparks);
        peer = tile.peerIndex();
        sparkline.repaint();
    }

    private void paint(CanvasPen pen) {
        double room = pen.height() - 7;
        double highest = Arrays.stream(sparks).filter(Double::isFinite).max().orElse(0);
        ColorPalette palette = pen.palette();
        for (int at = 0; at < sparks.length && room > 3; at++) {
            double pitch = pen.width() / sparks.length;
            double height = sparks[at] > 0 ? Math.max(2, Math.min(room, 34) * sparks[at] / highest) : 1;
            Color color = sparks[at] > 0 ? palette.tint(palette.peer(peer), 0.6) : palette.line();
            pen.fill(color, at * pitch, pen.height() - 3 - height, pitch - 1, height);
        }
    }
}
