package dev.rollscope.plugins.dashboard.tile;

import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.analysis.performance.Unit;
import dev.rollscope.plugins.dashboard.model.Selection;
import dev.rollscope.plugins.dashboard.model.Topic;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.widget.CanvasPane;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.Pen;
import java.util.Arrays;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** A large number, a line of detail, and how the number went over time. */
final class FigureFace implements Face {
    private final Topic topic;
    private final Label number = Nodes.rigid(Nodes.label("", "tile-number"));
    private final Label unit = Nodes.label("", "tile-note");
    private final Label detail = Nodes.label("", "tile-note");
    private final CanvasPane sparkline;
    private final VBox node;
    private double[] sparks = {};
    private int peer;

    FigureFace(Topic topic, ObservableValue<Palette> palette) {
        this.topic = topic;
        sparkline = Nodes.growing(new CanvasPane(palette, this::paint));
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
    public void show(Selection selection, Scorecard card, Budget budget) {
        Figure lead = topic.lead(selection.board());
        Unit.Written written = lead.unit().write(card.amount(lead).orNaN());
        boolean joined = !written.toString().contains(" ");
        number.setText(joined ? written.toString() : written.number());
        unit.setText(((joined ? "" : written.symbol()) + " " + topic.qualifier(lead)).strip());
        detail.setText(topic.detail(card));
        Nodes.show(detail, !detail.getText().isEmpty());
        sparks = selection.sparklines().getOrDefault(topic, sparks);
        peer = selection.indexOf(card.peer());
        sparkline.repaint();
    }

    private void paint(Pen pen) {
        double room = pen.height() - 7;
        double highest = Arrays.stream(sparks).filter(Double::isFinite).max().orElse(0);
        Palette palette = pen.palette();
        for (int at = 0; at < sparks.length && room > 3; at++) {
            double pitch = pen.width() / sparks.length;
            double height = sparks[at] > 0 ? Math.max(2, Math.min(room, 34) * sparks[at] / highest) : 1;
            Color colour = sparks[at] > 0 ? palette.tint(palette.peer(peer), 0.6) : palette.line();
            pen.fill(colour, at * pitch, pen.height() - 3 - height, pitch - 1, height);
        }
    }
}
