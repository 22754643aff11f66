package dev.rollscope.ui.timeline.debug;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.analysis.trace.TracePlot;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.widget.ValueText;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.TextAlignment;

/** Draws the lines of a plot, scaled to the values in view. */
final class TracePlotPainter {
    private static final double MARGIN = 9;
    private static final int DIGITS = 6;
    /** Below this many pixels a frame for each peer, a column shows its least and greatest value, which costs less. */
    private static final double LINES_FROM_PIXELS = 0.6;

    private final TrackLane lane;
    private final FrameAxis axis;
    private final TracePlot plot;
    private final FrameRange inView;
    private final double room;
    private final double apart;
    private final double middlePeer;
    private final double low;
    private final double high;

    TracePlotPainter(TrackLane lane, TracePlot plot) {
        this.lane = lane;
        this.axis = lane.axis();
        this.plot = plot;
        inView = axis.view().frames();
        room = lane.height() - 2 * MARGIN - (plot.isNumeric() ? 0 : 10);
        apart = Math.min(1.5, 6.0 / plot.curves().size());
        middlePeer = (plot.curves().size() - 1) / 2.0;
        low = allSeries()
                .mapToDouble(series -> series.min(inView.first(), inView.last()))
                .filter(Double::isFinite)
                .min()
                .orElse(Double.NaN);
        high = allSeries()
                .mapToDouble(series -> series.max(inView.first(), inView.last()))
                .filter(Double::isFinite)
                .max()
                .orElse(Double.NaN);
    }

    private Stream<FrameSeries> allSeries() {
        return plot.curves().stream()
                .flatMap(curve -> Stream.of(curve.values(), curve.unsettled(), curve.mispredicted()));
    }

    void paint() {
        for (int peer = 0; peer < plot.curves().size(); peer++) {
            paint(plot.curves().get(peer), peer);
        }
        if (Double.isNaN(low)) {
            boolean anyState =
                    plot.curves().stream().anyMatch(curve -> curve.drawn().countIn(inView.first(), inView.last()) > 0);
            boolean read = plot.trace().frames().countIn(inView.first(), inView.last()) > 0;
            lane.note(
                    anyState
                            ? "No finite value in these frames."
                            : read ? "No state was logged in these frames." : "Reading…",
                    lane.top() + lane.height() / 2);
        } else if (plot.isNumeric()) {
            int digits = NumberFormatter.digitsToTellApart(DIGITS, each -> text(high, each), each -> text(low, each));
            bound(text(high, digits), lane.top() + MARGIN);
            bound(text(low, digits), lane.bottom() - MARGIN - 1);
        } else if (plot.curves().size() <= 4) {
            IntStream.range(0, plot.curves().size()).forEach(this::nameSteps);
        }
        // Last, so that no label hides one.
        for (int peer = 0; peer < plot.curves().size(); peer++) {
            TracePlot.Curve curve = plot.curves().get(peer);
            Color color = lane.palette().peer(peer);
            dots(curve.isolated(), curve.unsettled(), peer, lane.palette().tint(color, 0.5));
            dots(curve.isolated(), curve.values(), peer, color);
        }
    }

    private static String text(double value, int digits) {
        return NumberFormatter.significant(value, digits);
    }

    private void bound(String text, double y) {
        double width = TextFitter.width(text, UiFonts.SMALL_CODE) + 6;
        double right = axis.right()
                - (plot.curves().stream().anyMatch(curve -> curve.isolated().size() > 0) ? 10 : 0);
        lane.pen().fill(lane.palette().panel(), right - width, y - 6, width, 12);
        lane.pen().text(text, UiFonts.SMALL_CODE, lane.palette().muted(), right - 3, y, TextAlignment.RIGHT);
    }

    /** Peers' lines sit slightly apart, so that all of them show where they agree. */
    private double y(double value, int peer) {
        double share = high > low || Double.isNaN(value) ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
        return lane.bottom() - MARGIN - (share < 0 ? 0 : share > 1 ? 1 : share) * room + apart * (peer - middlePeer);
    }

    private void paint(TracePlot.Curve curve, int peer) {
        Color color = lane.palette().peer(peer);
        Color faint = lane.palette().tint(color, 0.5);
        if (axis.pixelsPerFrame()
                < Math.max(1, LINES_FROM_PIXELS * plot.curves().size())) {
            extremes(curve.mispredicted(), peer, lane.palette().tint(color, 0.3), false);
            extremes(curve.unsettled(), peer, faint, true);
            extremes(curve.values(), peer, color, true);
        } else {
            ghosts(curve.mispredicted(), peer, lane.palette().tint(color, 0.7));
            line(curve, curve.unsettled(), peer, faint);
            line(curve, curve.values(), peer, color);
        }

        axis.spans(
                curve.nonFinite(),
                (x, width) -> lane.pen().fill(lane.palette().warning(), x, lane.top() + 2, width, 3));
    }

    private record Bar(int top, int bottom) {
        static final Bar NONE = new Bar(0, 0);
    }

    private void extremes(FrameSeries series, int peer, Color color, boolean joined) {
        if (Double.isNaN(series.max(inView.first(), inView.last()))) {
            return;
        }
        double[] previous = {Double.NaN, Double.NaN};
        FrameAxis.RangeQuery<Bar> bar = (first, last) -> {
            double top = y(series.max(first, last), peer);
            double bottom = y(series.min(first, last), peer);
            boolean joins = joined && !Double.isNaN(previous[0]);
            double from = joins ? Math.min(top, previous[1]) : top;
            double to = joins ? Math.max(bottom, previous[0]) : bottom;
            previous[0] = top;
            previous[1] = bottom;
            return Double.isNaN(top) ? Bar.NONE : new Bar((int) (from - 0.2), (int) (to + 1.2));
        };
        axis.stretches(bar, (x, width, pixels) -> {
            if (pixels.bottom > pixels.top) {
                lane.pen().fill(color, x, pixels.top, width, pixels.bottom - pixels.top);
            }
        });
    }

    private void ghosts(FrameSeries ghosts, int peer, Color color) {
        axis.columns((x, width, frame, _) -> {
            double y = y(ghosts.at(frame), peer);
            if (!Double.isNaN(y)) {
                lane.pen().fill(color, x + width / 2 - 1, y - 1, 2, 2);
            }
        });
    }

    /** For states that are logged only now and then. They are larger than a ghost's dot. */
    private void dots(FrameSet isolated, FrameSeries series, int peer, Color color) {
        if (isolated.countIn(inView.first(), inView.last()) == 0) {
            return;
        }
        axis.columns((x, width, first, last) -> {
            double y = isolated.countIn(first, last) > 0 ? y(series.max(first, last), peer) : Double.NaN;
            if (!Double.isNaN(y)) {
                lane.pen().fill(color, x + width / 2 - 2.5, y - 2.5, 5, 5);
            }
        });
    }

    /** Breaks where a frame has no state, or the attribute is absent. */
    private void line(TracePlot.Curve curve, FrameSeries series, int peer, Color color) {
        FrameSet drawn = curve.drawn();
        GraphicsContext graphics = lane.pen().graphics();
        graphics.setStroke(color);
        graphics.setLineWidth(1.5);
        graphics.setLineJoin(StrokeLineJoin.BEVEL);
        graphics.beginPath();
        double lastY = Double.NaN;
        int end = drawn.slotFrom(inView.last() + (curve.continuesAt(inView.last() + 1) ? 2 : 1));
        for (int slot = drawn.slotFrom(inView.first() - (curve.continuesAt(inView.first()) ? 1 : 0));
                slot < end;
                slot++) {
            long frame = drawn.at(slot);
            double y = y(series.at(frame), peer);
            double x = Math.clamp(axis.middle(frame), axis.left(), axis.right());
            if ((Double.isNaN(lastY) || !curve.continuesAt(frame)) && !Double.isNaN(y)) {
                graphics.moveTo(Math.max(axis.left(), Math.min(x - 1, axis.x(frame))), y);
            } else if (plot.isStepped() && !Double.isNaN(y) && y != lastY) {
                graphics.lineTo(axis.clampedX(frame), lastY);
                graphics.lineTo(axis.clampedX(frame), y);
            }
            if (!Double.isNaN(y)) {
                graphics.lineTo(x, y);
            }
            lastY = y;
        }
        graphics.stroke();
    }

    /** Writes the text of each step that is wide enough, unless an earlier peer's line has it there already. */
    private void nameSteps(int peer) {
        TracePlot.Curve curve = plot.curves().get(peer);
        FrameSet changes = curve.changes();
        double x = axis.left();
        while (x < axis.right() - 24) {
            long frame = curve.drawn().after(axis.frameAt(x) - 1).orElse(Long.MAX_VALUE);
            if (frame > inView.last()) {
                return;
            }
            OptionalLong next = changes.after(frame);
            double end = next.isPresent() ? axis.clampedX(next.getAsLong()) : axis.right();

            double level = curve.values().at(frame);
            double start = Math.max(x, axis.clampedX(frame));
            boolean named = plot.curves().stream()
                    .limit(peer)
                    .anyMatch(other -> IntStream.rangeClosed(0, 4)
                            .anyMatch(ahead -> other.values().at(axis.frameAt(start + 15.0 * ahead)) == level));
            if (end - start > 30 && !Double.isNaN(level) && !named) {
                String text = ValueText.of(
                        curve.line().samples().get(plot.trace().frames().slotOf(frame)));
                lane.pen()
                        .text(
                                TextFitter.elideEnd(text, UiFonts.SMALL_CODE, end - start - 8),
                                UiFonts.SMALL_CODE,
                                lane.palette().muted(),
                                start + 4,
                                y(level, 0) - 8);
            }
            x = Math.max(x + 4, end + 0.01);
        }
    }
}
