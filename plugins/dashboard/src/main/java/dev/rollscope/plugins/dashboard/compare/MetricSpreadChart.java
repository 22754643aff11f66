package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.plugins.dashboard.chart.ChartCard;
import dev.rollscope.ui.chart.BarChart;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.theme.ColorPalette;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.paint.Color;

/** One row of a comparison: a dot for each log, and a bar for each group. */
record MetricSpreadChart(MetricComparison comparison, MetricComparison.Row row, PerformanceBudget budget)
        implements ChartCard.Chart {
    /** A group that is compared with a baseline stands out from it. */
    static Color colorOf(MetricComparison.Group group, ColorPalette palette) {
        return group.baseline().isPresent() ? palette.accent() : palette.muted();
    }

    @Override
    public double minHeight() {
        return 23 + 16 * comparison.groups().size();
    }

    @Override
    public String caption() {
        return row.title() + (comparison.ofBuilds() ? ": each log, and their median" : ": each peer, and the worst");
    }

    @Override
    public void paint(CanvasPen pen) {
        List<BarChart.Bar> bars = new ArrayList<>();
        for (MetricComparison.Group group : comparison.groups()) {
            MetricComparison.Cell cell = row.cells().get(bars.size());
            Color color = pen.palette().tint(colorOf(group, pen.palette()), 0.45);
            bars.add(
                    new BarChart.Bar(group.title(), List.of(new BarChart.Segment(cell.value(), color)), cell.values()));
        }
        double limit = row.metric().map(budget.limits()::get).orElse(Double.NaN);
        new BarChart(
                        bars,
                        value -> Double.isNaN(value) ? "no value" : row.unit().text(value),
                        limit)
                .paint(pen, 4, pen.height() - 4);
    }

    @Override
    public Stream<List<String>> table() {
        return comparison.table(List.of(row));
    }
}
