package dev.rollscope.plugins.lab.view;

import dev.rollscope.plugins.lab.compare.StudyResultTable;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.text.TextAlignment;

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
        List<StudyResultTable.Row> rows = comparison.rows();
        pen.box(palette.inset(), palette.line(), 0, 0, pen.width(), pen.height());
        String heading = heading(column()) + (column().measured() ? " (on this machine)" : "");
        pen.text(
                TextFitter.elideEnd(heading, UiFonts.STRONG, pen.width() - 2 * MARGIN),
                UiFonts.STRONG,
                palette.text(),
                MARGIN,
                HEADING / 2 + 1);

        double left = 2 * MARGIN
                + rows.stream()
                        .mapToDouble(row -> TextFitter.width(row.name(), UiFonts.TEXT))
                        .max()
                        .orElse(0);
        double figures = rows.stream()
                .mapToDouble(row -> TextFitter.width(column().format(value(row)), UiFonts.CODE))
                .max()
                .orElse(0);
        double room = Math.max(0, pen.width() - left - figures - 2 * MARGIN);
        double greatest = rows.stream()
                .mapToDouble(this::value)
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        double pitch = (pen.height() - HEADING - MARGIN) / rows.size();
        double thickness = Math.min(28, pitch * 0.62);
        pen.fill(palette.line(), left - 1, HEADING, 1, pitch * rows.size());
        for (int at = 0; at < rows.size(); at++) {
            double value = value(rows.get(at));
            double middle = HEADING + pitch * (at + 0.5);
            double length = value > 0 ? room * value / greatest : 0;
            pen.text(rows.get(at).name(), UiFonts.TEXT, palette.muted(), left - MARGIN, middle, TextAlignment.RIGHT);
            if (length > 0) {
                pen.fill(palette.tint(palette.peer(index), 0.8), left, middle - thickness / 2, length, thickness);
            }
            pen.text(column().format(value), UiFonts.CODE, palette.text(), left + length + 7, middle);
        }
    }
}
