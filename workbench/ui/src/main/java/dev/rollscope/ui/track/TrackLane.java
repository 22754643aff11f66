package dev.rollscope.ui.track;

import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.UiFactory;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;

/** The band of the timeline that one track paints. Its label goes to the left of the axis. */
public record TrackLane(CanvasPen pen, FrameAxis axis, double top, double height) {
    public static final double LABEL_X = 14;

    public double bottom() {
        return top + height;
    }

    public ColorPalette palette() {
        return pen.palette();
    }

    public double labelRoom() {
        return axis.left() - LABEL_X - 8;
    }

    public void label(String text, Font font, Color color, double y) {
        pen.text(TextFitter.elideEnd(text, font, labelRoom()), font, color, LABEL_X, y);
    }

    /** Says why there is nothing to paint. */
    public void note(String text, double y) {
        double room = axis.right() - axis.left() - 16;
        pen.text(
                TextFitter.elideEnd(UiFactory.curlyQuotes(text), UiFonts.SMALL, room),
                UiFonts.SMALL,
                palette().muted(),
                axis.left() + 8,
                y);
    }

    public void grid() {
        axis.ticks()
                .forEach(tick -> pen.fill(palette().tint(palette().line(), 0.55), axis.middle(tick), top, 1, height));
    }
}
