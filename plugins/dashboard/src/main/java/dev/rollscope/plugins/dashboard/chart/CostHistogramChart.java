package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.analysis.performance.FrameCostHistogram;
import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.trace.AxisTickScale;
import dev.rollscope.plugins.dashboard.chart.ChartCard.Chart;
import dev.rollscope.plugins.dashboard.model.PerformanceTileKind;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** Histograms of frame cost, one above the other on one logarithmic axis. */
public record CostHistogramChart(List<Layer> layers, PerformanceBudget budget) implements Chart {
    private static final double AXIS = 19;
    private static final double MARGIN = 11;
    private static final int FEWEST_BINS = 24;

    /** One histogram. {@code goTo} moves the cursor to a frame, and is empty if the layer's log is not open. */
    public record Layer(
            String name,
            Function<ColorPalette, Color> color,
            FrameCostHistogram histogram,
            Optional<LongConsumer> goTo) {}

    /** Where the {@code count} bins from {@code first} on are painted. */
    private record Geometry(int first, int count, double left, double right, double rowHeight) {
        double x(double position) {
            return left + (position - first) * (right - left) / count;
        }

        double xOf(double millis) {
            return x(FrameCostHistogram.position(millis));
        }
    }

    private Geometry geometry(double width, double height) {
        IntSummaryStatistics bins = layers.stream()
                .flatMap(layer -> layer.histogram.bins().keySet().stream())
                .mapToInt(bin -> bin)
                .summaryStatistics();
        int used = bins.getCount() == 0 ? 0 : bins.getMax() - bins.getMin() + 1;
        int count = Math.max(FEWEST_BINS, used + 2);
        double names = TextFitter.widest(layers.stream().map(Layer::name), UiFonts.SMALL);
        int firstBin = (used == 0 ? 0 : bins.getMin()) - (count - used) / 2;
        double left = Math.min(width / 3, names + MARGIN + 12);
        return new Geometry(firstBin, count, left, width - MARGIN, (height - AXIS - 2) / layers.size());
    }

    @Override
    public double minHeight() {
        return AXIS + 11 * layers.size();
    }

    @Override
    public String caption() {
        long frames =
                layers.stream().mapToLong(layer -> layer.histogram.frames()).sum();
        return MessagePhrases.count(frames, "frame") + (layers.size() > 1 ? " in all" : "");
    }

    @Override
    public void paint(CanvasPen pen) {
        Geometry at = geometry(pen.width(), pen.height());
        paintAxis(pen, at);
        for (int row = 0; row < layers.size(); row++) {
            Layer layer = layers.get(row);
            double base = 2 + (row + 1) * at.rowHeight;
            Color color = layer.color.apply(pen.palette());
            String name = TextFitter.elideEnd(layer.name, UiFonts.SMALL, at.left - MARGIN - 4);
            pen.text(name, UiFonts.SMALL, pen.palette().muted(), MARGIN, base - Math.min(9, at.rowHeight / 2));
            pen.fill(pen.palette().line(), at.left, base, at.right - at.left, 1);
            int most = layer.histogram.bins().values().stream()
                    .mapToInt(FrameCostHistogram.Bin::frames)
                    .max()
                    .orElse(1);
            layer.histogram.bins().forEach((number, bin) -> {
                // At least 2 pixels, because the rare expensive frame is what the user looks for.
                double height = Math.max(2, (at.rowHeight - Math.min(5, at.rowHeight / 4)) * bin.frames() / most);
                double width = at.x(number + 1) - at.x(number);
                pen.fill(color, at.x(number), base - height, width > 3 ? width - 1 : width, height);
            });
        }
        for (PerformanceFigure figure : PerformanceTileKind.FRAME_COST.figures()) {
            double x = at.xOf(budget.limits().getOrDefault(figure, Double.NaN));
            if (x >= at.left && x <= at.right) {
                pen.dashesDown(pen.palette().bad(), x, 4, pen.height() - AXIS);
            }
        }
    }

    private static void paintAxis(CanvasPen pen, Geometry at) {
        double free = 0;
        // Each tick is the next round number: 1, 2, 5, 10 and so on, or only the powers of ten on a wide axis.
        double leastRatio = at.count > 3 * FrameCostHistogram.BINS_PER_DECADE ? 9 : 1.5;
        for (double ms = 1e-3; at.xOf(ms) <= at.right; ms = AxisTickScale.step(ms * leastRatio)) {
            double x = at.xOf(ms);
            String label = DisplayUnit.MILLISECONDS.text(ms);
            double half = TextFitter.width(label, UiFonts.SMALL) / 2;
            if (x >= at.left && x - half > free && x + half < pen.width()) {
                pen.gridLine(x, 4, pen.height() - AXIS - 1);
                pen.text(label, UiFonts.SMALL, pen.palette().muted(), x, pen.height() - 8, TextAlignment.CENTER);
                free = x + half + 6;
            }
        }
    }

    @Override
    public Optional<Spot> spotAt(Point2D point, Bounds size) {
        Geometry at = geometry(size.getWidth(), size.getHeight());
        int row = (int) Math.floor((point.getY() - 3) / at.rowHeight);
        int number = at.first + (int) Math.floor((point.getX() - at.left) * at.count / (at.right - at.left));
        if (row < 0 || row >= layers.size()) {
            return Optional.empty();
        }
        Layer layer = layers.get(row);
        return Optional.ofNullable(layer.histogram.bins().get(number))
                .map(bin -> new Spot(
                        MessagePhrases.count(bin.frames(), "frame") + " up to "
                                + DisplayUnit.MILLISECONDS.text(bin.worstMicros() / 1000),
                        layer.goTo.map(goTo -> () -> goTo.accept(bin.worstFrame()))));
    }

    @Override
    public Stream<List<String>> table() {
        Stream<List<String>> rows = layers.stream()
                .flatMap(layer -> layer.histogram.bins().keySet().stream())
                .distinct()
                .sorted()
                .map(bin -> Stream.concat(
                                Stream.of(bin, bin + 1)
                                        .map(edge ->
                                                CsvFormatter.number(edge == 0 ? 0 : FrameCostHistogram.millisAt(edge))),
                                layers.stream().map(layer -> Integer.toString(layer.histogram.framesIn(bin))))
                        .toList());
        Stream<String> headings = Stream.concat(
                Stream.of("from (ms)", "below (ms)"), layers.stream().map(Layer::name));
        return ScreenContentExporter.withHeader(headings.toList(), rows);
    }
}
