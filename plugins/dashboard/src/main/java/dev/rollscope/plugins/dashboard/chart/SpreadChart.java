package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.analysis.peer.Percentiles;
import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.plugins.dashboard.model.Matchup;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.widget.Pen;
import dev.rollscope.ui.widget.TextFit;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** One row of a matchup: for each side a dot for each log, and a bar to the value that stands for them. */
public record SpreadChart(Matchup matchup, Matchup.Row row, Budget budget) implements Chart {
    private static final double MARGIN = 11;
    private static final double AXIS = 19;
    private static final int GRID_STEPS = 2;

    /** A build that is compared with another is set off from it. */
    public static Color colourOf(Matchup.Side side, Palette palette) {
        return side.baseline().isPresent() ? palette.accent() : palette.muted();
    }

    @Override
    public double minHeight() {
        return AXIS + 16 * matchup.sides().size();
    }

    @Override
    public String caption() {
        return row.title() + (matchup.ofBuilds() ? ": each log, and their median" : ": each peer, and the worst");
    }

    @Override
    public void paint(Pen pen) {
        Palette palette = pen.palette();
        double limit = row.figure().map(budget.limits()::get).orElse(Double.NaN);
        double highest = row.cells().stream()
                .flatMap(cell -> cell.spread().stream())
                .mapToDouble(Percentiles::max)
                .max()
                .orElse(0);
        double top = Ink.roundedUp(limit < 2 * highest ? Math.max(limit, highest) : highest);
        double names = matchup.sides().stream()
                .mapToDouble(side -> TextFit.width(side.title(), Fonts.SMALL))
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
                        Fonts.SMALL,
                        palette.muted(),
                        left + value * scale,
                        pen.height() - 8,
                        TextAlignment.CENTER);
            }
        }
        double pitch = (bottom - 4) / matchup.sides().size();
        for (int at = 0; at < matchup.sides().size(); at++) {
            Matchup.Side side = matchup.sides().get(at);
            Matchup.Cell cell = row.cells().get(at);
            double y = 4 + (at + 0.5) * pitch;
            double thickness = Math.min(22, pitch - 6);
            Color colour = colourOf(side, palette);
            pen.text(
                    TextFit.start(side.title(), Fonts.SMALL, left - MARGIN - 4),
                    Fonts.SMALL,
                    palette.text(),
                    MARGIN,
                    y);
            if (cell.spread().isEmpty()) {
                pen.text("no value", Fonts.SMALL, palette.muted(), left + 6, y);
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
            Ink.dashesDown(pen, palette.bad(), left + limit * scale, 4, bottom);
            Ink.plate(pen, "budget", palette.bad(), Math.min(pen.width(), left + limit * scale + 22), pen.height() - 8);
        }
    }

    @Override
    public Stream<List<String>> table() {
        return matchup.table(List.of(row));
    }
}
