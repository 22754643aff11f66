package dev.rollscope.plugins.network.view.model;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.Event;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.track.FrameAxis;
import java.util.function.DoubleConsumer;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** The signs of the perspective, each with a shape of its own and centred on a point. */
public final class NetworkGlyphPainter {
    private NetworkGlyphPainter() {}

    public static void cross(CanvasPen pen, Color color, double x, double y, double radius) {
        GraphicsContext graphics = pen.graphics();
        graphics.setStroke(color);
        graphics.setLineWidth(1.7);
        graphics.strokeLine(x - radius, y - radius, x + radius, y + radius);
        graphics.strokeLine(x - radius, y + radius, x + radius, y - radius);
    }

    public static void ring(CanvasPen pen, Color color, double x, double y) {
        pen.dot(color, x, y, 3.5);
        pen.dot(pen.palette().panel(), x, y, 2.3);
    }

    public static void step(CanvasPen pen, Event.Sync.Op op, Color color, double x, double y) {
        switch (op) {
            case SET -> pen.diamond(color, x, y, 4.5);
            case SEND -> pen.triangle(color, x + 4, y, 0, 8.5);
            case RECEIVE -> pen.triangle(color, x, y + 4, Math.PI / 2, 8.5);
            case APPLY -> pen.fill(color, x - 3, y - 3, 6, 6);
        }
    }

    public static String nameOf(Event.Sync.Op op) {
        return switch (op) {
            case SET -> "set";
            case SEND -> "sent";
            case RECEIVE -> "received";
            case APPLY -> "applied";
        };
    }

    /** Paints at the middle of each column that holds some of the frames, leaving out what would only overlap. */
    public static void at(FrameAxis axis, FrameSet frames, double apart, DoubleConsumer painter) {
        double[] free = {Double.NEGATIVE_INFINITY};
        axis.columns((x, width, first, last) -> {
            if (x + width / 2 >= free[0] && first <= last && frames.countIn(first, last) > 0) {
                painter.accept(x + width / 2);
                free[0] = x + width / 2 + apart;
            }
        });
    }
}
