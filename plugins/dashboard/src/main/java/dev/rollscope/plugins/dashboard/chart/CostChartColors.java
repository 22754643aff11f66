package dev.rollscope.plugins.dashboard.chart;

import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import java.util.stream.DoubleStream;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** What the charts paint alike. */
public final class CostChartColors {
    private static final double DASH = 4;

    private CostChartColors() {}

    /** For a zone by its place among the named ones; any other is grey. */
    static Color zone(ColorPalette palette, int place) {
        return switch (place) {
            case 0 -> palette.accent();
            case 1 -> palette.good();
            case 2 -> palette.accent().interpolate(palette.bad(), 0.5);
            case 3 -> palette.tint(palette.accent(), 0.45);
            case 4 -> palette.tint(palette.good(), 0.5);
            default -> palette.tint(palette.muted(), 0.5);
        };
    }

    static Color rerun(ColorPalette palette) {
        return palette.tint(palette.warning(), 0.8);
    }

    static void dashesAcross(CanvasPen pen, Color colour, double left, double right, double y) {
        for (double x = left; x + DASH <= right; x += 2 * DASH) {
            pen.fill(colour, x, y, DASH, 1);
        }
    }

    public static void dashesDown(CanvasPen pen, Color colour, double x, double top, double bottom) {
        for (double y = top; y + DASH <= bottom; y += 2 * DASH) {
            pen.fill(colour, x, y, 1, DASH);
        }
    }

    /** Small text that ends at {@code right} and stays legible over bars. */
    public static void plate(CanvasPen pen, String text, Color colour, double right, double y) {
        double width = TextFitter.width(text, UiFonts.SMALL) + 8;
        pen.fill(pen.palette().panel(), right - width, y - 7, width, 14);
        pen.text(text, UiFonts.SMALL, colour, right - 4, y, TextAlignment.RIGHT);
    }

    /** A swatch and its name. Returns where the next may begin. */
    static double key(CanvasPen pen, Color colour, String name, double x, double y) {
        pen.fill(colour, x, y - 4, 8, 8);
        pen.text(name, UiFonts.SMALL, pen.palette().muted(), x + 12, y);
        return x + 22 + TextFitter.width(name, UiFonts.SMALL);
    }

    /** The least round number that is not below a value. */
    public static double roundedUp(double value) {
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
