package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Samples sorted by frame. A frame may have several, or none. */
@PluginApi
public final class PerformanceSamplesByFrame {
    public static final PerformanceSamplesByFrame NONE = new Builder().build();

    private final long[] frames;
    private final double[] values;
    private final int from;
    private final int to;

    private PerformanceSamplesByFrame(long[] frames, double[] values, int from, int to) {
        this.frames = frames;
        this.values = values;
        this.from = from;
        this.to = to;
    }

    /** Whether a logged cost, size or count is usable. The upper bound keeps sums finite. */
    public static boolean isPlausible(double value) {
        return value >= 0 && value < 1e15;
    }

    /** A view, not a copy. */
    public PerformanceSamplesByFrame within(FrameRange range) {
        return new PerformanceSamplesByFrame(
                frames, values, from + countBefore(range.first()), from + countBefore(range.last() + 1));
    }

    private int countBefore(long frame) {
        return BinarySearch.countWhile(size(), at -> frame(at) < frame);
    }

    public int size() {
        return to - from;
    }

    public boolean isEmpty() {
        return from == to;
    }

    public long frame(int at) {
        return frames[from + at];
    }

    public double value(int at) {
        return values[from + at];
    }

    public double sum() {
        double sum = 0;
        for (int at = from; at < to; at++) {
            sum += values[at];
        }
        return sum;
    }

    /** NaN if there are none, as are the other statistics. */
    public double mean() {
        return sum() / size();
    }

    public double max() {
        return Arrays.stream(values, from, to).max().orElse(Double.NaN);
    }

    public double min() {
        return Arrays.stream(values, from, to).min().orElse(Double.NaN);
    }

    public double percentile(int percent) {
        double[] sorted = Arrays.copyOfRange(values, from, to);
        Arrays.sort(sorted);
        return isEmpty() ? Double.NaN : Percentiles.rank(sorted, percent);
    }

    /** Only for samples with at most one per frame. */
    public FrameSeries series() {
        return new FrameSeries(FrameSet.of(Arrays.copyOfRange(frames, from, to)), this::value);
    }

    public static final class Builder {
        private final LongArrayList frames = new LongArrayList();
        private final DoubleArrayList values = new DoubleArrayList();
        private boolean ordered = true;

        public void add(long frame, double value) {
            ordered &= frames.isEmpty() || frames.topLong() <= frame;
            frames.add(frame);
            values.add(value);
        }

        /** Adds to the frame's last sample. For values that are only ever summed, this saves memory. */
        void accumulate(long frame, double value) {
            if (!frames.isEmpty() && frames.topLong() == frame) {
                values.add(values.popDouble() + value);
            } else {
                add(frame, value);
            }
        }

        public PerformanceSamplesByFrame build() {
            if (ordered) {
                return new PerformanceSamplesByFrame(frames.toLongArray(), values.toDoubleArray(), 0, frames.size());
            }
            int[] order = IntStream.range(0, frames.size()).toArray();
            IntArrays.stableSort(order, (a, b) -> Long.compare(frames.getLong(a), frames.getLong(b)));
            long[] sortedFrames =
                    Arrays.stream(order).mapToLong(frames::getLong).toArray();
            double[] sortedValues =
                    Arrays.stream(order).mapToDouble(values::getDouble).toArray();
            return new PerformanceSamplesByFrame(sortedFrames, sortedValues, 0, order.length);
        }
    }
}
