package dev.rollscope.analysis.index;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;

/** One rollback: the {@code passCount} passes from {@code firstPass} resimulated {@code frames}. */
@PluginApi
public record Rollback(int firstPass, int passCount, FrameRange frames) {

    public long depth() {
        return frames.length();
    }

    /** The frame whose snapshot was restored. */
    public long restoredFrame() {
        return frames.first() - 1;
    }

    public boolean includes(int pass) {
        return pass >= firstPass && pass < firstPass + passCount;
    }
}
