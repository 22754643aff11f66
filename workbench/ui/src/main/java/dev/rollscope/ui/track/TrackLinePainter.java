package dev.rollscope.ui.track;

import javafx.scene.paint.Color;

/** A line across a lane that goes along, then up or down. It is drawn from left to right. */
public final class TrackLinePainter {
    private final TrackLane lane;
    private final Color color;
    private double fromX;
    private double fromY = Double.NaN;

    public TrackLinePainter(TrackLane lane, Color color) {
        this.lane = lane;
        this.color = color;
    }

    /** From {@code x} on, the line is at {@code y}. NaN is a gap. */
    public void stepAt(double x, double y) {
        if (y == fromY) {
            return;
        }
        if (!Double.isNaN(fromY)) {
            lane.pen().fill(color, fromX, fromY, x - fromX, 1);
            if (!Double.isNaN(y)) {
                lane.pen().fill(color, x, Math.min(y, fromY), 1, Math.abs(y - fromY) + 1);
            }
        }
        fromX = x;
        fromY = y;
    }

    public void finish() {
        stepAt(lane.axis().right(), Double.NaN);
    }
}
