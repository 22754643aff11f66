package dev.rollscope.plugins.lab.view;

import dev.rollscope.plugins.lab.compare.StudyResultTable;
import dev.rollscope.ui.chart.BarChart;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.paint.Color;

/** One figure of a comparison: a bar from zero for each setting. */
record StudyBarChart(StudyResultTable comparison, int index) {
    private static final double HEADING = 34;
    private static final double MARGIN = 12;
    private static final double TALLEST_ROW = 52;

    static String heading(StudyResultTable.Column column) {
        return column.name() + (column.unit().isEmpty() || column.unit().startsWith("/") ? "" : ", ") + column.unit();
    }

    private StudyResultTable.Column column() {
        return comparison.columns().get(index);
    }

    private double value(StudyResultTable.Row row) {
        return row.values().get(index);
    }

    double tallest() {
        return HEADING + MARGIN + TALLEST_ROW * Math.max(comparison.rows().size(), 7);
    }

    String describe() {
        return comparison.rows().stream()
                .map(row -> row.name() + " " + column().format(value(row)))
                .collect(Collectors.joining("; ", heading(column()) + ": ", ""));
    }

    void paint(CanvasPen pen) {
        ColorPalette palette = pen.palette();
        pen.box(palette.inset(), palette.line(), 0, 0, pen.width(), pen.height());
        String heading = heading(column()) + (column().measured() ? " (on this machine)" : "");
        pen.text(
                TextFitter.elideEnd(heading, UiFonts.STRONG, pen.width() - 2 * MARGIN),
                UiFonts.STRONG,
                palette.text(),
                MARGIN,
                HEADING / 2 + 1);

        Color color = palette.tint(palette.peer(index), 0.8);
        List<BarChart.Bar> bars = comparison.rows().stream()
                .map(row -> new BarChart.Bar(row.name(), value(row), color))
                .toList();
        new BarChart(bars, column()::format).paint(pen, HEADING, pen.height() - HEADING - MARGIN);
    }
}
