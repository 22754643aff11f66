package dev.rollscope.ui.state;

import dev.rollscope.model.FrameRange;

/** A remark of the user's on a frame or a range. */
public record Note(FrameRange frames, String text) {
    public boolean touches(FrameRange other) {
        return frames.overlaps(other);
    }
}
