package dev.rollscope.ui.timeline.debug;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.trace.AttributePlotData;
import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.analysis.trace.ValueAxisRange;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.track.TrackLinePainter;
import dev.rollscope.ui.widget.StateValueFormatter;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.paint.Color;

/** Paints an attribute's line for each peer, scaled to the values in view. */
final class AttributePlotPainter {
    private static final double MARGIN = 9;
    private static final int DIGITS = 6;
    /** With fewer pixels per frame and peer than this, lines are painted as envelopes, which is faster. */
    private static final double LINES_FROM_PIXELS = 0.6;

    private final TrackLane lane;
    private final FrameAxis axis;
    private final AttributePlotData plot;
    private final FrameRange inView;
    private final double room;
    private final double apart;
    private final double middlePeer;
    private final ValueAxisRange range;

    AttributePlotPainter(TrackLane lane, AttributePlotData plot) {
        this.lane = lane;
        this.axis = lane.axis();
        this.plot = plot;
        inView = axis.view().frames();
        room = lane.height() - 2 * MARGIN - (plot.isNumeric() ? 0 : 10);
        apart = Math.min(1.5, 6.0 / plot.curves().size());
        middlePeer = (plot.curves().size() - 1) / 2.0;
        var series = plot.curves().stream()
                .flatMap(curve -> Stream.of(curve.values(), curve.unsettled(), curve.mispredicted()));
        range = ValueAxisRange.of(series, inView);
    }

    void paint() {
        for (int peer = 0; peer < plot.curves().size(); peer++) {
            paint(plot.curves().get(peer), peer);
        }
        if (Double.isNaN(range.low())) {
            boolean anyState =
                    plot.curves().stream().anyMatch(curve -> curve.drawn().countIn(inView.first(), inView.last()) > 0);
            boolean read = plot.trace().frames().countIn(inView.first(), inView.last()) > 0;
            String noState = read ? "No state was logged in these frames." : "Reading…";
            lane.note(anyState ? "No finite value in these frames." : noState, lane.top() + lane.height() / 2);
        } else if (plot.isNumeric()) {
            labelEnd(range.high(), lane.top() + MARGIN);
            labelEnd(range.low(), lane.bottom() - MARGIN - 1);
        } else if (plot.curves().size() <= 4) {
            IntStream.range(0, plot.curves().size()).forEach(this::labelSteps);
        }
        // Isolated values come last, so that no label hides them.
        for (int peer = 0; peer < plot.curves().size(); peer++) {
            AttributePlotData.Curve curve = plot.curves().get(peer);
            Color color = lane.palette().peer(peer);
            if (curve.isolated().countIn(inView.first(), inView.last()) > 0) {
                dots(curve.isolated(), curve.unsettled(), peer, lane.palette().tint(color, 0.5), 5);
                dots(curve.isolated(), curve.values(), peer, color, 5);
            }
        }
    }

    private void labelEnd(double end, double y) {
        boolean anyDots =
                plot.curves().stream().anyMatch(curve -> curve.isolated().size() > 0);
        double right = axis.right() - (anyDots ? 10 : 0);
        String text = range.label(end, DIGITS);
        lane.pen().tag(text, UiFonts.SMALL_CODE, lane.palette().muted(), right, y);
    }

    /** The peers' lines are slightly apart, so that all are visible where they agree. */
    private double y(double value, int peer) {
        return lane.bottom() - MARGIN - range.share(value) * room + apart * (peer - middlePeer);
    }

    private void paint(AttributePlotData.Curve curve, int peer) {
        Color color = lane.palette().peer(peer);
        Color faint = lane.palette().tint(color, 0.5);
        if (axis.pixelsPerFrame()
                < Math.max(1, LINES_FROM_PIXELS * plot.curves().size())) {
            envelope(curve.mispredicted(), peer, lane.palette().tint(color, 0.3), false);
            envelope(curve.unsettled(), peer, faint, true);
            envelope(curve.values(), peer, color, true);
        } else {
            Color predicted = lane.palette().tint(color, 0.7);
            dots(plot.trace().frames(), curve.mispredicted(), peer, predicted, 2);
            line(peer, faint).polyline(curve.unsettled(), plot.isStepped());
            line(peer, color).polyline(curve.values(), plot.isStepped());
        }
        lane.shade(curve.nonFinite(), lane.palette().warning(), lane.top() + 2, 3);
    }

    private TrackLinePainter line(int peer, Color color) {
        return new TrackLinePainter(lane, color, value -> y(value, peer));
    }

    private void envelope(FrameSeries series, int peer, Color color, boolean joined) {
        if (!Double.isNaN(series.max(inView))) {
            line(peer, color).envelope(series::min, series::max, joined);
        }
    }

    private void dots(FrameSet frames, FrameSeries series, int peer, Color color, double size) {
        axis.columns((x, width, first, last) -> {
            double y = frames.countIn(first, last) > 0 ? y(series.max(first, last), peer) : Double.NaN;
            if (!Double.isNaN(y)) {
                lane.pen().fill(color, x + (width - size) / 2, y - size / 2, size, size);
            }
        });
    }

    /** Writes the value on each step that is wide enough, unless an earlier peer's line shows it there already. */
    private void labelSteps(int peer) {
        AttributePlotData.Curve curve = plot.curves().get(peer);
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
                String text = StateValueFormatter.of(
                        plot.trace().sampleAt(peer, frame).orElseThrow());
                String fitted = TextFitter.elideEnd(text, UiFonts.SMALL_CODE, end - start - 8);
                lane.pen().text(fitted, UiFonts.SMALL_CODE, lane.palette().muted(), start + 4, y(level, 0) - 8);
            }
            x = Math.max(x + 4, end + 0.01);
        }
    }
}
