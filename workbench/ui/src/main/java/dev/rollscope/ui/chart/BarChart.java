package dev.rollscope.ui.chart;

import dev.rollscope.analysis.trace.AxisTickScale;
import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/**
 * Named horizontal bars from zero, one row each.
 *
 * @param format writes a value; it is given NaN for a bar that has none
 * @param budget a value to mark with a dashed line, or NaN
 */
@PluginApi
public record BarChart(List<Bar> bars, DoubleFunction<String> format, double budget) {
    private static final double MARGIN = 11;
    private static final double AXIS_HEIGHT = 19;

    public record Segment(double value, Color color) {}

    /**
     * One row of the chart.
     *
     * @param segments stacked from left to right
     * @param samples the values that the bar sums up, drawn as dots. They give the chart an axis in place of a number
     *     at each bar's end.
     */
    public record Bar(String name, List<Segment> segments, List<Double> samples) {
        public Bar(String name, double value, Color color) {
            this(name, List.of(new Segment(value, color)), List.of());
        }

        double total() {
            return segments.stream().mapToDouble(Segment::value).sum();
        }
    }

    public BarChart(List<Bar> bars, DoubleFunction<String> format) {
        this(bars, format, Double.NaN);
    }

    /** Paints across the whole width of the canvas. */
    public void paint(CanvasPen pen, double top, double height) {
        ColorPalette palette = pen.palette();
        boolean withAxis = bars.stream().anyMatch(bar -> !bar.samples.isEmpty());
        double bottom = top + height - (withAxis ? AXIS_HEIGHT : 0);
        double pitch = (bottom - top) / bars.size();
        Font font = pitch < 32 ? UiFonts.SMALL : UiFonts.TEXT;
        double left = Math.min(pen.width() * 0.4, 2 * MARGIN + widest(Bar::name, font));
        double right = pen.width() - 2 * MARGIN - (withAxis ? 12 : widest(bar -> format.apply(bar.total()), font));
        double end = withAxis ? AxisTickScale.axisEnd(highest()) : highest();
        DoubleUnaryOperator x = value -> left + (value > 0 ? Math.max(0, right - left) * value / end : 0);

        pen.fill(palette.line(), left - 1, top, 1, bottom - top);
        if (withAxis) {
            paintAxis(pen, x, end, top, bottom);
        }
        for (int row = 0; row < bars.size(); row++) {
            Bar bar = bars.get(row);
            double y = top + (row + 0.5) * pitch;
            pen.text(TextFitter.elideEnd(bar.name, font, left - MARGIN - 4), font, palette.muted(), MARGIN, y);
            paintBar(pen, bar, x, y, Math.min(28, pitch * 0.58));
            if (bar.samples.isEmpty()) {
                pen.text(format.apply(bar.total()), font, palette.text(), x.applyAsDouble(bar.total()) + 7, y);
            }
        }
        if (budget <= end) {
            double line = x.applyAsDouble(budget);
            pen.dashesDown(palette.bad(), line, top, bottom);
            pen.tag("budget", UiFonts.SMALL, palette.bad(), Math.min(pen.width(), line + 22), bottom + 11);
        }
    }

    private double widest(Function<Bar, String> text, Font font) {
        return TextFitter.widest(bars.stream().map(text), font);
    }

    /** A budget far above the values is left out, since it would shrink the bars to nothing. */
    private double highest() {
        double highest = bars.stream()
                .flatMap(bar -> Stream.concat(Stream.of(bar.total()), bar.samples.stream()))
                .filter(Double::isFinite)
                .reduce(0.0, Math::max);
        return budget < 2 * highest ? Math.max(budget, highest) : highest;
    }

    private void paintAxis(CanvasPen pen, DoubleUnaryOperator x, double end, double top, double bottom) {
        for (double value : List.of(0.0, end / 2, end)) {
            double line = x.applyAsDouble(value);
            pen.fill(pen.palette().line(), line - 1, top, 1, bottom - top + 3);
            boolean underBudgetLabel = budget <= end && Math.abs(x.applyAsDouble(budget) - line) < 46;
            String text = underBudgetLabel ? "" : format.apply(value);
            pen.text(text, UiFonts.SMALL, pen.palette().muted(), line, bottom + 11, TextAlignment.CENTER);
        }
    }

    private static void paintBar(CanvasPen pen, Bar bar, DoubleUnaryOperator x, double y, double thickness) {
        double sum = 0;
        for (Segment segment : bar.segments) {
            if (segment.value > 0) {
                double from = x.applyAsDouble(sum) + (sum > 0 ? 1 : 0);
                sum += segment.value;
                pen.fill(segment.color, from, y - thickness / 2, x.applyAsDouble(sum) - from, thickness);
            }
        }
        for (int at = 0; at < bar.samples.size(); at++) {
            // Staggered, so that equal values do not hide each other.
            double offset = (at * 2 % 5 - 2) * (thickness - 4) / 5;
            pen.fill(pen.palette().text(), x.applyAsDouble(bar.samples.get(at)) - 1, y + offset - 1, 3, 3);
        }
    }
}
