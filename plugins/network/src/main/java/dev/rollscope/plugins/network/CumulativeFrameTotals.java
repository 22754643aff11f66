package dev.rollscope.plugins.network;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.FrameRange;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Amounts by frame, with the sum over any range in logarithmic time. */
public final class CumulativeFrameTotals {
    private final FrameSet frames;
    private final long[] sumBefore;

    private CumulativeFrameTotals(LongArrayList at, LongArrayList amounts) {
        frames = FrameSet.of(at.toLongArray());
        sumBefore = new long[frames.size() + 1];
        for (int entry = 0; entry < at.size(); entry++) {
            sumBefore[frames.slotOf(at.getLong(entry)) + 1] += amounts.getLong(entry);
        }
        for (int slot = 0; slot < frames.size(); slot++) {
            sumBefore[slot + 1] += sumBefore[slot];
        }
    }

    public FrameSet frames() {
        return frames;
    }

    public long sum(long first, long last) {
        return first > last ? 0 : sumBefore[frames.slotFrom(last + 1)] - sumBefore[frames.slotFrom(first)];
    }

    public long sum(FrameRange range) {
        return sum(range.first(), range.last());
    }

    /** The mean per frame over a range, as a multiple of the mean of all frames that have an amount. */
    public double timesMean(long first, long last) {
        return (double) sum(first, last) / (last - first + 1) * frames.size() / Math.max(1, total());
    }

    public long total() {
        return sumBefore[frames.size()];
    }

    public static final class Builder {
        private final LongArrayList at = new LongArrayList();
        private final LongArrayList amounts = new LongArrayList();

        public void add(long frame, long amount) {
            if (!at.isEmpty() && at.topLong() == frame) {
                amounts.push(amounts.popLong() + amount);
            } else {
                at.add(frame);
                amounts.add(amount);
            }
        }

        public CumulativeFrameTotals build() {
            return new CumulativeFrameTotals(at, amounts);
        }
    }
}
