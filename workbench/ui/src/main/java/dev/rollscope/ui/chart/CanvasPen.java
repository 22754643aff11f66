package dev.rollscope.ui.chart;

import dev.rollscope.ui.theme.ColorPalette;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** Drawing on a canvas, in the theme's colours and on whole pixels. */
public record CanvasPen(GraphicsContext graphics, ColorPalette palette, double width, double height) {

    /** Anything that is there at all is a pixel wide and high. */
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

    /** A triangle with its tip at the point, pointing along the angle (0 is right, a quarter turn is down). */
    public void triangle(Color color, double x, double y, double radians, double size) {
        graphics.setFill(color);
        graphics.fillPolygon(
                new double[] {x, x - size * Math.cos(radians - 0.55), x - size * Math.cos(radians + 0.55)},
                new double[] {y, y - size * Math.sin(radians - 0.55), y - size * Math.sin(radians + 0.55)},
                3);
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
