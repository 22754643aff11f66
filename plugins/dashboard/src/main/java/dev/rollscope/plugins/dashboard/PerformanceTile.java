package dev.rollscope.plugins.dashboard;

import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PerformanceBudget.Check;
import dev.rollscope.analysis.performance.PerformanceBudget.Result;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.plugins.dashboard.model.PerformanceTileKind;
import dev.rollscope.plugins.dashboard.model.PerformanceTileModel;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import eu.hansolo.tilesfx.Tile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/**
 * One tile: a title and a peer, then its figures or what to log to get them, then how they stand against the budget.
 */
final class PerformanceTile {
    /** TilesFX scales a border's width by the tile's size relative to this one. */
    private static final double NOMINAL_SIZE = 250;

    /** The middle of a tile that has a value. */
    abstract static class Face extends VBox {
        abstract void show(PerformanceTileModel tile);
    }

    private final PerformanceTileKind group;
    private final Face face;
    private final ObservableValue<ColorPalette> palette;
    private final ObjectProperty<PerformanceTileKind> picked;
    final Tile tile = new Tile(Tile.SkinType.CUSTOM);
    private final Label peer = BasicWidgetFactory.label("", "tile-note");
    private final Label absence = BasicWidgetFactory.label("", "tile-absent");
    private final Label advice = BasicWidgetFactory.label("", "tile-note");
    private final VBox placeholder = BasicWidgetFactory.growing(new VBox(absence, advice));
    private final Label budgetStatus = BasicWidgetFactory.paragraph("", "budget-status");
    private final VBox content;
    private final Tooltip tooltip = ButtonFactory.tooltip();
    private boolean over;

    PerformanceTile(
            PerformanceTileKind group,
            ObservableValue<ColorPalette> palette,
            ObjectProperty<PerformanceTileKind> picked) {
        this.group = group;
        this.palette = palette;
        this.picked = picked;
        face = group == PerformanceTileKind.FRAME_COST ? new FrameCostDial(palette) : new SparklineFace(palette);
        advice.setWrapText(true);
        placeholder.setMinHeight(0);
        face.setMinHeight(0);
        BasicWidgetFactory.show(face, false);
        Label title = BasicWidgetFactory.rigid(BasicWidgetFactory.label(group.title(), "tile-title"));
        HBox heading = BasicWidgetFactory.row(4, title, BasicWidgetFactory.spacer(), peer);
        content = new VBox(heading, BasicWidgetFactory.growing(face), placeholder, budgetStatus);
        content.setMinSize(0, 0);
        tile.setId("tile-" + group.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        tile.getStyleClass().add("figure-tile");
        tile.setTextVisible(false);
        tile.setGraphic(BasicWidgetFactory.styled(content, "tile-content", "budgeted"));
        tile.setPrefSize(100, 100);
        tile.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
        tile.setFocusTraversable(false);
        tile.layoutBoundsProperty()
                .subscribe(size ->
                        tile.setBorderWidth(NOMINAL_SIZE / Math.max(50, Math.min(size.getWidth(), size.getHeight()))));
        content.translateXProperty().bind(toWholePixel(content.parentProperty().flatMap(Node::layoutXProperty)));
        content.translateYProperty().bind(toWholePixel(content.parentProperty().flatMap(Node::layoutYProperty)));
        tile.setTooltip(tooltip);
        BasicWidgetFactory.onClick(tile, _ -> picked.set(group));
        palette.subscribe(_ -> updateColors());
        picked.subscribe(_ -> updateColors());
    }

    /** The shift to the nearest pixel. TilesFX puts the content between pixels, which blurs it. */
    private static ObservableValue<Double> toWholePixel(ObservableValue<Number> position) {
        return position.map(at -> Math.rint(at.doubleValue()) - at.doubleValue())
                .orElse(0.0);
    }

    void show(PerformanceTileModel model) {
        boolean known = model.value() instanceof PerformanceFigureValue.Known;
        BasicWidgetFactory.show(face, known);
        BasicWidgetFactory.show(placeholder, !known);
        switch (model.value()) {
            case PerformanceFigureValue.Known _ -> face.show(model);
            case PerformanceFigureValue.Missing(String what) -> explain("Not known", what);
            case PerformanceFigureValue.NotApplicable(String why) -> explain("None", why);
        }
        BasicWidgetFactory.show(peer, known && model.selection().peers().size() > 1);
        if (!peer.getText().equals(model.peer().peer())) {
            peer.setText(model.peer().peer());
            peer.setGraphic(BasicWidgetFactory.peerDot(model.peerIndex()));
        }
        Result result = model.budgetResult().orElse(null);
        BasicWidgetFactory.show(budgetStatus, result != null);
        BasicWidgetFactory.setState(content, Result.class, result);
        budgetStatus.setText(model.budgetStatus());
        tooltip.setText(model.tooltip());
        if (over != (result == Result.OVER)) {
            over = !over;
            updateColors();
        }
    }

    private void explain(String state, String sentence) {
        absence.setText(state);
        advice.setText(BasicWidgetFactory.curlyQuotes(sentence));
    }

    private void updateColors() {
        ColorPalette colors = palette.getValue();
        boolean outlined = picked.get() == group && group != PerformanceTileKind.FRAME_COST;
        tile.setBackgroundColor(over ? colors.tint(colors.bad(), 0.08) : colors.panel());
        tile.setBorderColor(over ? colors.bad() : outlined ? colors.accent() : colors.line());
    }

    /** A large number, a line of detail, and small bars for the number over time. */
    private static final class SparklineFace extends Face {
        private final Label number = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "tile-number"));
        private final Label unit = BasicWidgetFactory.label("", "tile-note");
        private final Label detail = BasicWidgetFactory.label("", "tile-note");
        private final CanvasPane sparkline;
        private double[] sparks = {};
        private int peer;

        SparklineFace(ObservableValue<ColorPalette> palette) {
            sparkline = BasicWidgetFactory.growing(new CanvasPane(palette, this::paint));
            sparkline.setPrefHeight(0);
            detail.setWrapText(true);
            HBox value = new HBox(4, number, unit);
            value.setAlignment(Pos.BASELINE_LEFT);
            getChildren().addAll(value, detail, sparkline);
        }

        @Override
        void show(PerformanceTileModel tile) {
            DisplayUnit.Written written = tile.main().unit().write(tile.value().orNaN());
            boolean joined = !written.toString().contains(" ");
            number.setText(joined ? written.toString() : written.number());
            unit.setText(((joined ? "" : written.symbol()) + " " + tile.group().qualifier(tile.main())).strip());
            detail.setText(tile.detail());
            BasicWidgetFactory.show(detail, !detail.getText().isEmpty());
            sparks = tile.selection().sparklines().getOrDefault(tile.group(), sparks);
            peer = tile.peerIndex();
            sparkline.repaint();
        }

        private void paint(CanvasPen pen) {
            double room = pen.height() - 7;
            double highest =
                    Arrays.stream(sparks).filter(Double::isFinite).max().orElse(0);
            ColorPalette palette = pen.palette();
            for (int at = 0; at < sparks.length && room > 3; at++) {
                double pitch = pen.width() / sparks.length;
                double height = sparks[at] > 0 ? Math.max(2, Math.min(room, 34) * sparks[at] / highest) : 1;
                Color color = sparks[at] > 0 ? palette.tint(palette.peer(peer), 0.6) : palette.line();
                pen.fill(color, at * pitch, pen.height() - 3 - height, pitch - 1, height);
            }
        }
    }

    /**
     * The frame cost's p95 on a dial that ends at its budget, or else at the length of a frame, above all its
     * percentiles.
     */
    private static final class FrameCostDial extends Face {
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
            double frameMs = 1000
                    / tile.selection().series().profiles().match().tickRate().orElse(Double.NaN);
            double share = p95 / (Double.isNaN(limit) ? frameMs : limit);
            String whole =
                    Double.isNaN(limit) ? "a " + DisplayUnit.MILLISECONDS.text(frameMs) + " frame" : "its budget";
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
                row.value.setText(DisplayUnit.MILLISECONDS.text(
                        tile.peer().value(row.figure).orNaN()));
                row.limit.setText(
                        check.map(worst -> describe(worst, tile.peer())).orElse(""));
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
}
