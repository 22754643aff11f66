package dev.rollscope.ui.state;

import dev.rollscope.model.FrameRange;

/** A remark of the user's on a frame or a range. */
public record FrameRangeNote(FrameRange frames, String text) {
    public boolean overlaps(FrameRange other) {
        return frames.overlaps(other);
    }
}
