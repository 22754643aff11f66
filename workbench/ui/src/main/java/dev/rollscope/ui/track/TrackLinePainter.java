package dev.rollscope.ui.track;

import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.chart.CanvasPen;
import java.util.function.DoubleUnaryOperator;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineJoin;

/**
 * Paints one line along a track. Values are asked for by pixel column, so the cost follows the window's width and not
 * the log's length. NaN leaves a gap.
 */
@PluginApi
public final class TrackLinePainter {
    private static final double STEP_PIXELS = 4;

    private final CanvasPen pen;
    private final FrameAxis axis;
    private final Color color;
    private final DoubleUnaryOperator y;

    // The stretch that is not painted yet: it grows while neighbouring columns cover the same pixels.
    private double left;
    private double top = Double.NaN;
    private double bottom;

    // Its first column, which is taller if it has to reach the stretch before it.
    private double joinTop;
    private double joinBottom;

    /** {@code y} gives the pixel row of a value. */
    public TrackLinePainter(TrackLane lane, Color color, DoubleUnaryOperator y) {
        pen = lane.pen();
        axis = lane.axis();
        this.color = color;
        this.y = y;
    }

    /** Covers each column from its lowest to its highest value, so that no spike is lost at any zoom. */
    public void envelope(FrameAxis.RangeValue lowest, FrameAxis.RangeValue highest, boolean joined) {
        axis.columns((x, _, first, last) -> moveTo(x, lowest.of(first, last), highest.of(first, last), joined));
        moveTo(axis.right(), Double.NaN, Double.NaN, false);
    }

    /** A step line of one value for every few pixels. With one for each pixel, a noisy value would be a smear. */
    public void steps(FrameAxis.RangeValue worst) {
        FrameRange inView = axis.view().frames();
        long frames = (long) Math.ceil(STEP_PIXELS / axis.pixelsPerFrame());
        for (long first = Math.floorDiv(inView.first(), frames) * frames; first <= inView.last(); first += frames) {
            double value = worst.of(first, first + frames - 1);
            moveTo(axis.clampedX(first), value, value, true);
        }
        moveTo(axis.right(), Double.NaN, Double.NaN, false);
    }

    private void moveTo(double x, double low, double high, boolean joined) {
        double nextTop = Math.rint(y.applyAsDouble(high));
        double nextBottom = Math.rint(y.applyAsDouble(low));
        if (nextTop == top && nextBottom == bottom) {
            return;
        }
        if (!Double.isNaN(top)) {
            pen.fill(color, left, joinTop, 1, joinBottom - joinTop + 1);
            if (x - left > 1) {
                pen.fill(color, left, top, x - left, bottom - top + 1);
            }
        }
        boolean joins = joined && !Double.isNaN(top);
        joinTop = joins ? Math.min(nextTop, bottom) : nextTop;
        joinBottom = joins ? Math.max(nextBottom, top) : nextBottom;
        left = x;
        top = nextTop;
        bottom = nextBottom;
    }

    /**
     * A smooth line through the value of every frame, for when a frame is at least a pixel wide.
     *
     * @param stepped whether a value holds until the next frame, as an integer or a text does
     */
    public void polyline(FrameSeries series, boolean stepped) {
        GraphicsContext graphics = pen.graphics();
        graphics.setStroke(color);
        graphics.setLineWidth(1.5);
        graphics.setLineJoin(StrokeLineJoin.BEVEL);
        graphics.beginPath();
        FrameRange inView = axis.view().frames();
        double lastY = Double.NaN;
        // A line that goes on beyond the view is followed one frame further, so that it reaches the edge.
        long first = inView.first() - (Double.isNaN(series.at(inView.first())) ? 0 : 1);
        long last = inView.last() + (Double.isNaN(series.at(inView.last())) ? 0 : 1);
        for (long frame = first; frame <= last; frame++) {
            double nextY = y.applyAsDouble(series.at(frame));
            double x = Math.clamp(axis.middle(frame), axis.left(), axis.right());
            if (!Double.isNaN(nextY)) {
                if (Double.isNaN(lastY)) {
                    graphics.moveTo(axis.clampedX(frame), nextY);
                } else if (stepped && nextY != lastY) {
                    graphics.lineTo(axis.clampedX(frame), lastY);
                    graphics.lineTo(axis.clampedX(frame), nextY);
                }
                graphics.lineTo(x, nextY);
            }
            lastY = nextY;
        }
        graphics.stroke();
    }
}
