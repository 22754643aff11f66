package dev.rollscope.analysis.index;

import dev.rollscope.model.PluginApi;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.IntToLongFunction;

/** Maps a frame to its rows (passes or input arrivals), in recorded order. */
@PluginApi
public final class FrameIndex {
    private static final int[] NO_ROWS = {};

    private final FrameSet frames;
    private final int[] starts;
    private final int[] rows;

    public FrameIndex(int rowCount, IntToLongFunction frameOfRow) {
        long[] all = new long[rowCount];
        Arrays.setAll(all, frameOfRow);
        frames = FrameSet.of(all.clone());
        starts = new int[frames.size() + 1];
        for (long frame : all) {
            starts[frames.slotOf(frame) + 1]++;
        }
        for (int slot = 0; slot < frames.size(); slot++) {
            starts[slot + 1] += starts[slot];
        }
        rows = new int[rowCount];
        int[] next = starts.clone();
        for (int row = 0; row < rowCount; row++) {
            rows[next[frames.slotOf(all[row])]++] = row;
        }
    }

    public FrameSet frames() {
        return frames;
    }

    public int[] rowsOf(long frame) {
        int slot = frames.slotOf(frame);
        return slot < 0 ? NO_ROWS : Arrays.copyOfRange(rows, starts[slot], starts[slot + 1]);
    }

    public int firstRow(int slot) {
        return rows[starts[slot]];
    }

    public int lastRow(int slot) {
        return rows[starts[slot + 1] - 1];
    }

    /** The frame's newest row among those before {@code end}. */
    public OptionalInt newestBefore(long frame, int end) {
        int slot = frames.slotOf(frame);
        if (slot < 0) {
            return OptionalInt.empty();
        }
        int found = Arrays.binarySearch(rows, starts[slot], starts[slot + 1], end);
        int at = (found >= 0 ? found : -found - 1) - 1;
        return at >= starts[slot] ? OptionalInt.of(rows[at]) : OptionalInt.empty();
    }
}
