package dev.rollscope.analysis.index;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;

/** Distinct frame numbers in rising order. A frame's position among them is its slot. */
@PluginApi
public final class FrameSet {
    private final long[] frames;

    private FrameSet(long[] frames) {
        this.frames = frames;
    }

    /** Sorts the array in place, so the caller must not use it again. */
    public static FrameSet of(long[] unsorted) {
        Arrays.sort(unsorted);
        int size = 0;
        for (long frame : unsorted) {
            if (size == 0 || unsorted[size - 1] != frame) {
                unsorted[size++] = frame;
            }
        }
        return new FrameSet(Arrays.copyOf(unsorted, size));
    }

    public static FrameSet union(List<FrameSet> sets) {
        LongArrayList all = new LongArrayList();
        sets.forEach(set -> all.addElements(all.size(), set.frames));
        return of(all.toLongArray());
    }

    public int size() {
        return frames.length;
    }

    public long at(int slot) {
        return frames[slot];
    }

    public LongStream stream() {
        return Arrays.stream(frames);
    }

    public Optional<FrameRange> span() {
        return size() == 0 ? Optional.empty() : Optional.of(new FrameRange(frames[0], frames[size() - 1]));
    }

    /** The frame's slot, or a negative number if it is not here. */
    public int slotOf(long frame) {
        long ifDense = frames.length == 0 ? -1 : frame - frames[0];
        return ifDense >= 0 && ifDense < frames.length && frames[(int) ifDense] == frame
                ? (int) ifDense
                : Arrays.binarySearch(frames, frame);
    }

    /** The slot of the first frame at or after this one; {@link #size} if there is none. */
    public int slotFrom(long frame) {
        int slot = slotOf(frame);
        return slot >= 0 ? slot : -slot - 1;
    }

    public int countIn(long first, long last) {
        return slotFrom(last + 1) - slotFrom(first);
    }

    public FrameSet within(FrameRange range) {
        int from = slotFrom(range.first());
        return new FrameSet(Arrays.copyOfRange(frames, from, Math.max(from, slotFrom(range.last() + 1))));
    }

    public FrameSet where(IntPredicate slotWanted) {
        LongArrayList wanted = new LongArrayList(frames.length);
        for (int slot = 0; slot < frames.length; slot++) {
            if (slotWanted.test(slot)) {
                wanted.add(frames[slot]);
            }
        }
        return new FrameSet(wanted.toLongArray());
    }

    public OptionalLong after(long frame) {
        int slot = slotFrom(frame + 1);
        return slot < size() ? OptionalLong.of(frames[slot]) : OptionalLong.empty();
    }

    public OptionalLong before(long frame) {
        int slot = slotFrom(frame) - 1;
        return slot >= 0 ? OptionalLong.of(frames[slot]) : OptionalLong.empty();
    }
}
