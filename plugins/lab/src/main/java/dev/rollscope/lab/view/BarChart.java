package dev.rollscope.lab.view;

import dev.rollscope.lab.compare.Comparison;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.widget.Pen;
import dev.rollscope.ui.widget.TextFit;
import java.util.List;
import java.util.stream.Collectors;
import javafx.scene.text.TextAlignment;

/** One figure of a comparison: a bar from zero for each setting. */
record BarChart(Comparison comparison, int index) {
    private static final double HEADING = 34;
    private static final double MARGIN = 12;
    private static final double TALLEST_ROW = 52;

    static String heading(Comparison.Column column) {
        return column.name() + (column.unit().isEmpty() || column.unit().startsWith("/") ? "" : ", ") + column.unit();
    }

    private Comparison.Column column() {
        return comparison.columns().get(index);
    }

    private double value(Comparison.Row row) {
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

    void paint(Pen pen) {
        Palette palette = pen.palette();
        List<Comparison.Row> rows = comparison.rows();
        pen.box(palette.inset(), palette.line(), 0, 0, pen.width(), pen.height());
        String heading = heading(column()) + (column().measured() ? " (on this machine)" : "");
        pen.text(
                TextFit.start(heading, Fonts.STRONG, pen.width() - 2 * MARGIN),
                Fonts.STRONG,
                palette.text(),
                MARGIN,
                HEADING / 2 + 1);

        double left = 2 * MARGIN
                + rows.stream()
                        .mapToDouble(row -> TextFit.width(row.name(), Fonts.TEXT))
                        .max()
                        .orElse(0);
        double figures = rows.stream()
                .mapToDouble(row -> TextFit.width(column().format(value(row)), Fonts.CODE))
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
            pen.text(rows.get(at).name(), Fonts.TEXT, palette.muted(), left - MARGIN, middle, TextAlignment.RIGHT);
            if (length > 0) {
                pen.fill(palette.tint(palette.peer(index), 0.8), left, middle - thickness / 2, length, thickness);
            }
            pen.text(column().format(value), Fonts.CODE, palette.text(), left + length + 7, middle);
        }
    }
}
