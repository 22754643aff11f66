package dev.rollscope.ui.chart;

import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** Draws on a canvas in the theme's colours, snapped to whole pixels. */
@PluginApi
public record CanvasPen(GraphicsContext graphics, ColorPalette palette, double width, double height) {

    private static final double DASH = 4;

    /** Fills at least one pixel each way, so that nothing vanishes when zoomed out. */
    public void fill(Color color, double x, double y, double w, double h) {
        double left = Math.round(x);
        double top = Math.round(y);
        graphics.setFill(color);
        graphics.fillRect(left, top, Math.max(1, Math.round(x + w) - left), Math.max(1, Math.round(y + h) - top));
    }

    public void box(Color fill, Color border, double x, double y, double w, double h) {
        fill(border, x, y, w, h);
        if (w > 2.5 && h > 2.5) {
            fill(fill, x + 1, y + 1, w - 2, h - 2);
        }
    }

    /** The box that stands for a rollback or a resimulated frame in every chart. */
    public void rollbackBox(double x, double y, double w, double h) {
        box(palette.tint(palette.warning(), 0.28), palette.tint(palette.warning(), 0.9), x, y, w, h);
    }

    public void gridLine(double x, double top, double h) {
        fill(palette.tint(palette.line(), 0.55), x, top, 1, h);
    }

    public void dashesAcross(Color color, double left, double right, double y) {
        for (double x = left; x + DASH <= right; x += 2 * DASH) {
            fill(color, x, y, DASH, 1);
        }
    }

    public void dashesDown(Color color, double x, double top, double bottom) {
        for (double y = top; y + DASH <= bottom; y += 2 * DASH) {
            fill(color, x, y, 1, DASH);
        }
    }

    public void outline(Color color, double x, double y, double w, double h) {
        fill(color, x, y, w, 1);
        fill(color, x, y + h - 1, w, 1);
        fill(color, x, y, 1, h);
        fill(color, x + w - 1, y, 1, h);
    }

    /** Text from {@code x} on, centred on {@code y}. */
    public void text(String text, Font font, Color color, double x, double y) {
        text(text, font, color, x, y, TextAlignment.LEFT);
    }

    public void text(String text, Font font, Color color, double x, double y, TextAlignment alignment) {
        graphics.setFont(font);
        graphics.setFill(color);
        graphics.setTextAlign(alignment);
        graphics.setTextBaseline(VPos.BASELINE);
        graphics.fillText(text, Math.rint(x), Math.rint(y + font.getSize() * 0.36));
    }

    /** Text that ends at {@code right}, on a patch of the panel's colour so that it is legible over a chart. */
    public void tag(String text, Font font, Color color, double right, double y) {
        double w = TextFitter.width(text, font) + 8;
        fill(palette.panel(), right - w, y - 7, w, 14);
        text(text, font, color, right - 4, y, TextAlignment.RIGHT);
    }

    /** A square of colour, and what it stands for. */
    public void swatch(Color color, String name, double x, double y) {
        fill(color, x, y - 4, 8, 8);
        text(name, UiFonts.SMALL, palette.muted(), x + 12, y);
    }

    /** A triangle with its tip at the point. An angle of 0 points right, and a quarter turn points down. */
    public void triangle(Color color, double x, double y, double radians, double size) {
        graphics.setFill(color);
        graphics.fillPolygon(
                new double[] {x, x - size * Math.cos(radians - 0.55), x - size * Math.cos(radians + 0.55)},
                new double[] {y, y - size * Math.sin(radians - 0.55), y - size * Math.sin(radians + 0.55)},
                3);
    }

    public void line(Color color, double thickness, double fromX, double fromY, double toX, double toY) {
        graphics.setStroke(color);
        graphics.setLineWidth(thickness);
        graphics.strokeLine(fromX, fromY, toX, toY);
    }

    public void cross(Color color, double x, double y, double radius) {
        line(color, 1.7, x - radius, y - radius, x + radius, y + radius);
        line(color, 1.7, x - radius, y + radius, x + radius, y - radius);
    }

    public void dot(Color color, double x, double y, double radius) {
        graphics.setFill(color);
        graphics.fillOval(x - radius, y - radius, 2 * radius, 2 * radius);
    }

    public void diamond(Color color, double x, double y, double radius) {
        graphics.setFill(color);
        graphics.fillPolygon(
                new double[] {x - radius, x, x + radius, x}, new double[] {y, y - radius, y, y + radius}, 4);
    }
}
