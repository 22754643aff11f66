package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.model.Event;
import dev.rollscope.ui.timeline.Axis;
import dev.rollscope.ui.widget.Pen;
import java.util.function.DoubleConsumer;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** The signs of the perspective, each with a shape of its own and centred on a point. */
final class Glyphs {
    private Glyphs() {}

    static void cross(Pen pen, Color color, double x, double y, double radius) {
        GraphicsContext graphics = pen.graphics();
        graphics.setStroke(color);
        graphics.setLineWidth(1.7);
        graphics.strokeLine(x - radius, y - radius, x + radius, y + radius);
        graphics.strokeLine(x - radius, y + radius, x + radius, y - radius);
    }

    static void ring(Pen pen, Color color, double x, double y) {
        pen.dot(color, x, y, 3.5);
        pen.dot(pen.palette().panel(), x, y, 2.3);
    }

    static void step(Pen pen, Event.Sync.Op op, Color color, double x, double y) {
        switch (op) {
            case SET -> pen.diamond(color, x, y, 4.5);
            case SEND -> pen.pointer(color, x + 4, y, 0, 8.5);
            case RECEIVE -> pen.pointer(color, x, y + 4, Math.PI / 2, 8.5);
            case APPLY -> pen.fill(color, x - 3, y - 3, 6, 6);
        }
    }

    static String nameOf(Event.Sync.Op op) {
        return switch (op) {
            case SET -> "set";
            case SEND -> "sent";
            case RECEIVE -> "received";
            case APPLY -> "applied";
        };
    }

    /** Paints at the middle of each column that holds some of the frames, leaving out what would only overlap. */
    static void at(Axis axis, Frames frames, double apart, DoubleConsumer painter) {
        double[] free = {Double.NEGATIVE_INFINITY};
        axis.columns((x, width, first, last) -> {
            if (x + width / 2 >= free[0] && first <= last && frames.countIn(first, last) > 0) {
                painter.accept(x + width / 2);
                free[0] = x + width / 2 + apart;
            }
        });
    }
}
