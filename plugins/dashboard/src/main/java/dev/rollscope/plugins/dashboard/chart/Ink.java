package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.widget.Pen;
import dev.rollscope.ui.widget.TextFit;
import java.util.stream.DoubleStream;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** What the charts paint alike. */
final class Ink {
    private static final double DASH = 4;

    private Ink() {}

    /** For a zone by its place among the named ones; any other is grey. */
    static Color zone(Palette palette, int place) {
        return switch (place) {
            case 0 -> palette.accent();
            case 1 -> palette.good();
            case 2 -> palette.accent().interpolate(palette.bad(), 0.5);
            case 3 -> palette.tint(palette.accent(), 0.45);
            case 4 -> palette.tint(palette.good(), 0.5);
            default -> palette.tint(palette.muted(), 0.5);
        };
    }

    static Color rerun(Palette palette) {
        return palette.tint(palette.warning(), 0.8);
    }

    static void dashesAcross(Pen pen, Color colour, double left, double right, double y) {
        for (double x = left; x + DASH <= right; x += 2 * DASH) {
            pen.fill(colour, x, y, DASH, 1);
        }
    }

    static void dashesDown(Pen pen, Color colour, double x, double top, double bottom) {
        for (double y = top; y + DASH <= bottom; y += 2 * DASH) {
            pen.fill(colour, x, y, 1, DASH);
        }
    }

    /** Small text that ends at {@code right} and stays legible over bars. */
    static void plate(Pen pen, String text, Color colour, double right, double y) {
        double width = TextFit.width(text, Fonts.SMALL) + 8;
        pen.fill(pen.palette().panel(), right - width, y - 7, width, 14);
        pen.text(text, Fonts.SMALL, colour, right - 4, y, TextAlignment.RIGHT);
    }

    /** A swatch and its name. Returns where the next may begin. */
    static double key(Pen pen, Color colour, String name, double x, double y) {
        pen.fill(colour, x, y - 4, 8, 8);
        pen.text(name, Fonts.SMALL, pen.palette().muted(), x + 12, y);
        return x + 22 + TextFit.width(name, Fonts.SMALL);
    }

    /** The least round number that is not below a value. */
    static double roundedUp(double value) {
        if (!(value > 0)) {
            return 1;
        }
        double power = Math.pow(10, Math.floor(Math.log10(value)));
        return DoubleStream.of(1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)
                .map(factor -> factor * power)
                .filter(round -> round >= value)
                .findFirst()
                .orElse(value);
    }
}
