package dev.rollscope.ui.state;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;

/** The part of the frame axis that is in view. Frame f covers the positions from f up to f + 1. */
@PluginApi
public record FrameViewport(double start, double length) {
    private static final double SHORTEST = 8;

    public static FrameViewport of(FrameRange range) {
        return new FrameViewport((double) range.first(), (double) range.length());
    }

    public static FrameViewport around(long frame, double length) {
        return new FrameViewport(frame + 0.5 - length / 2, length);
    }

    public FrameRange frames() {
        return new FrameRange((long) Math.floor(start), (long) Math.ceil(start + length) - 1);
    }

    public FrameViewport panned(double frames) {
        return new FrameViewport(start + frames, length);
    }

    /** Shows {@code factor} times as much, with the anchor staying where it is on screen. */
    public FrameViewport zoomed(double factor, double anchor) {
        double newLength = Math.max(SHORTEST, length * factor);
        return new FrameViewport(anchor - (anchor - start) * newLength / length, newLength);
    }

    /** Pans just far enough to show the frame, or centres on it if it is far away. */
    FrameViewport showing(long frame) {
        double overshoot = frame + 0.0 < start ? frame - start : Math.max(0, frame + 1 - start - length);
        return Math.abs(overshoot) > length / 4 ? around(frame, length) : panned(overshoot);
    }

    FrameViewport within(FrameRange span) {
        double whole = Math.max(SHORTEST, (double) span.length());
        double fitted = Math.clamp(length, SHORTEST, whole);
        return new FrameViewport(Math.clamp(start, (double) span.first(), span.first() + whole - fitted), fitted);
    }
}
