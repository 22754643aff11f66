package dev.rollscope.analysis.index;

import dev.rollscope.model.FrameRange;

/**
 * A return to a frame that had been run: {@code passCount} passes from {@code firstPass} re-ran {@code frames}.
 */
public record Rollback(int firstPass, int passCount, FrameRange frames) {

    public long depth() {
        return frames.length();
    }

    /** The frame whose snapshot was loaded. */
    public long restoredFrame() {
        return frames.first() - 1;
    }

    public boolean includes(int pass) {
        return pass >= firstPass && pass < firstPass + passCount;
    }
}
