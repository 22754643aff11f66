package dev.rollscope.ui.state;

import dev.rollscope.model.FrameRange;

/** The stretch of the frame axis in view. Frame f covers f up to f + 1. */
public record Viewport(double start, double length) {
    private static final double SHORTEST = 8;

    public static Viewport of(FrameRange range) {
        return new Viewport((double) range.first(), (double) range.length());
    }

    public static Viewport around(long frame, double length) {
        return new Viewport(frame + 0.5 - length / 2, length);
    }

    public FrameRange frames() {
        return new FrameRange((long) Math.floor(start), (long) Math.ceil(start + length) - 1);
    }

    public Viewport panned(double frames) {
        return new Viewport(start + frames, length);
    }

    /** Shows {@code factor} times as much, with the anchor staying where it is on screen. */
    public Viewport zoomed(double factor, double anchor) {
        double newLength = Math.max(SHORTEST, length * factor);
        return new Viewport(anchor - (anchor - start) * newLength / length, newLength);
    }

    /** The least move that brings a frame into view; a far one lands in the middle. */
    public Viewport showing(long frame) {
        double overshoot = frame + 0.0 < start ? frame - start : Math.max(0, frame + 1 - start - length);
        return Math.abs(overshoot) > length / 4 ? around(frame, length) : panned(overshoot);
    }

    Viewport within(FrameRange span) {
        double whole = Math.max(SHORTEST, (double) span.length());
        double fitted = Math.clamp(length, SHORTEST, whole);
        return new Viewport(Math.clamp(start, (double) span.first(), span.first() + whole - fitted), fitted);
    }
}
