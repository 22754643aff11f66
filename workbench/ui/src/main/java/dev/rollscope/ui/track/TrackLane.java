package dev.rollscope.ui.track;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** The area that one track paints: its label to the left of the axis, and its chart along it. */
@PluginApi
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

    /** A line of the label, shortened to fit. */
    public void label(String text, Font font, Color color, double y) {
        pen.text(TextFitter.elideEnd(text, font, labelRoom()), font, color, LABEL_X, y);
    }

    /** A line of the label in small, muted text. */
    public void caption(String text, double y) {
        label(text, UiFonts.SMALL, palette().muted(), y);
    }

    /** Small text at the right end of the label. */
    public void labelRight(String text, Color color, double y) {
        pen.text(text, UiFonts.SMALL, color, axis.left() - 10, y, TextAlignment.RIGHT);
    }

    /** The label of a peer's main track: its colour and name, highlighted while the cursor is on that peer. */
    public void peerLabel(Cursor cursor, int peer, String name) {
        highlight(cursor, peer);
        pen.fill(palette().peer(peer), 5, top + 6, 3, height - 11);
        label(name, UiFonts.STRONG, palette().text(), top + 14);
    }

    /** The label of a further track of a peer, with a value beside the title. */
    public void peerDetailLabel(Cursor cursor, int peer, String title, String value) {
        highlight(cursor, peer);
        pen.fill(palette().tint(palette().peer(peer), 0.45), 5, top, 3, height);
        double y = top + height / 2 + 1;
        double room = labelRoom() - TextFitter.width(value, UiFonts.SMALL) - 8;
        caption(TextFitter.elideEnd(title, UiFonts.SMALL, room), y);
        labelRight(value, palette().text(), y);
    }

    private void highlight(Cursor cursor, int peer) {
        if (cursor.peerIndex() == peer) {
            pen.fill(palette().tint(palette().peer(peer), 0.12), 0, top + 1, axis.left() - 4, height - 1);
        }
    }

    /** A sentence in place of the chart, such as why there is nothing to show. */
    public void note(String text, double y) {
        String fitted = TextFitter.elideEnd(
                BasicWidgetFactory.curlyQuotes(text), UiFonts.SMALL, axis.right() - axis.left() - 16);
        pen.text(fitted, UiFonts.SMALL, palette().muted(), axis.left() + 8, y);
    }

    /** A vertical line at each number of the ruler. */
    public void grid() {
        axis.ticks().forEach(tick -> pen.gridLine(axis.middle(tick), top, height));
    }

    /** Fills a strip of the lane wherever there is one of these frames. */
    public void shade(FrameSet frames, Color color, double y, double tall) {
        if (frames.countIn(axis.view().frames().first(), axis.view().frames().last()) > 0) {
            axis.stretches((first, last) -> frames.countIn(first, last) > 0, (x, width, any) -> {
                if (any) {
                    pen.fill(color, x, y, width, tall);
                }
            });
        }
    }

    /** A bar for each column, standing on {@code base}. {@code pixels} gives its height. */
    public void bars(Color color, double base, FrameAxis.RangeValue pixels) {
        axis.cells(pixels::of, (x, width, tall) -> {
            if (tall > 0) {
                pen.fill(color, x, base - tall, width, tall);
            }
        });
    }
}
