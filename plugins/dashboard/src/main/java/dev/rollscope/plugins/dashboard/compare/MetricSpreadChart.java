package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.plugins.dashboard.chart.ChartCard.Chart;
import dev.rollscope.plugins.dashboard.chart.CostChartColors;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** One row of a matchup: for each side a dot for each log, and a bar to the value that stands for them. */
public record MetricSpreadChart(MetricComparison matchup, MetricComparison.Row row, PerformanceBudget budget)
        implements Chart {
    private static final double MARGIN = 11;
    private static final double AXIS = 19;
    private static final int GRID_STEPS = 2;

    /** A build that is compared with another is set off from it. */
    public static Color colourOf(MetricComparison.Group group, ColorPalette palette) {
        return group.baseline().isPresent() ? palette.accent() : palette.muted();
    }

    @Override
    public double minHeight() {
        return AXIS + 16 * matchup.groups().size();
    }

    @Override
    public String caption() {
        return row.title() + (matchup.ofBuilds() ? ": each log, and their median" : ": each peer, and the worst");
    }

    @Override
    public void paint(CanvasPen pen) {
        ColorPalette palette = pen.palette();
        double limit = row.metric().map(budget.limits()::get).orElse(Double.NaN);
        double highest = row.cells().stream()
                .flatMap(cell -> cell.percentiles().stream())
                .mapToDouble(Percentiles::max)
                .max()
                .orElse(0);
        double top = CostChartColors.roundedUp(limit < 2 * highest ? Math.max(limit, highest) : highest);
        double names = matchup.groups().stream()
                .mapToDouble(group -> TextFitter.width(group.title(), UiFonts.SMALL))
                .max()
                .orElse(0);
        double left = Math.min(pen.width() / 3, names + MARGIN + 12);
        double scale = (pen.width() - left - 34) / top;
        double bottom = pen.height() - AXIS;
        for (int step = 0; step <= GRID_STEPS; step++) {
            double value = top * step / GRID_STEPS;
            pen.fill(palette.line(), left + value * scale, 4, 1, bottom - 1);
            // The budget has its own label on the axis.
            if (!(limit <= top && Math.abs(limit - value) * scale < 46)) {
                pen.text(
                        row.unit().text(value),
                        UiFonts.SMALL,
                        palette.muted(),
                        left + value * scale,
                        pen.height() - 8,
                        TextAlignment.CENTER);
            }
        }
        double pitch = (bottom - 4) / matchup.groups().size();
        for (int at = 0; at < matchup.groups().size(); at++) {
            MetricComparison.Group group = matchup.groups().get(at);
            MetricComparison.Cell cell = row.cells().get(at);
            double y = 4 + (at + 0.5) * pitch;
            double thickness = Math.min(22, pitch - 6);
            Color colour = colourOf(group, palette);
            pen.text(
                    TextFitter.elideEnd(group.title(), UiFonts.SMALL, left - MARGIN - 4),
                    UiFonts.SMALL,
                    palette.text(),
                    MARGIN,
                    y);
            if (cell.percentiles().isEmpty()) {
                pen.text("no value", UiFonts.SMALL, palette.muted(), left + 6, y);
                continue;
            }
            pen.fill(palette.tint(colour, 0.45), left, y - thickness / 2, Math.max(0, cell.value()) * scale, thickness);
            for (int log = 0; log < cell.values().size(); log++) {
                // Staggered, so that equal values do not hide each other.
                double offset = (log * 2 % 5 - 2) * (thickness - 4) / 5;
                pen.fill(palette.text(), left + Math.max(0, cell.values().get(log)) * scale - 1, y + offset - 1, 3, 3);
            }
        }
        if (limit <= top) {
            CostChartColors.dashesDown(pen, palette.bad(), left + limit * scale, 4, bottom);
            CostChartColors.plate(
                    pen, "budget", palette.bad(), Math.min(pen.width(), left + limit * scale + 22), pen.height() - 8);
        }
    }

    @Override
    public Stream<List<String>> table() {
        return matchup.table(List.of(row));
    }
}
