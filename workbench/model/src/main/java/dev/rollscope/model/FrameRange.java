package dev.rollscope.model;

/** Frames from {@code first} to {@code last}, both included. */
@PluginApi
public record FrameRange(long first, long last) {
    public static final FrameRange ALL = new FrameRange(-Pass.MAX_FRAME, Pass.MAX_FRAME);

    public boolean contains(long frame) {
        return first <= frame && frame <= last;
    }

    public boolean overlaps(FrameRange other) {
        return first <= other.last && other.first <= last;
    }

    public long length() {
        return last - first + 1;
    }
}
