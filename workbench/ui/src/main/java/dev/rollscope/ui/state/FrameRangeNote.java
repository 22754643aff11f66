package dev.rollscope.ui.state;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;

/** A note that the user wrote on a frame or a range of frames. */
@PluginApi
public record FrameRangeNote(FrameRange frames, String text) {
    public boolean overlaps(FrameRange other) {
        return frames.overlaps(other);
    }
}
