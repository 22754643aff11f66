package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Percentiles;
import dev.rollscope.analysis.trace.Series;
import dev.rollscope.model.FrameRange;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Numbers in the order of their frames. A frame may have several, or none. */
public final class Samples {
    static final Samples NONE = new Builder().build();

    private final long[] frames;
    private final double[] values;
    private final int from;
    private final int to;

    private Samples(long[] frames, double[] values, int from, int to) {
        this.frames = frames;
        this.values = values;
        this.from = from;
        this.to = to;
    }

    /** Whether a logged cost, size or count can be one. The bound keeps sums finite. */
    static boolean isAmount(double value) {
        return value >= 0 && value < 1e15;
    }

    /** Copies nothing. */
    public Samples within(FrameRange range) {
        return new Samples(frames, values, from + countBefore(range.first()), from + countBefore(range.last() + 1));
    }

    private int countBefore(long frame) {
        return Bisection.countWhile(size(), at -> frame(at) < frame);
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

    /** For samples of which no frame has more than one. */
    public Series series() {
        return new Series(Frames.of(Arrays.copyOfRange(frames, from, to)), this::value);
    }

    static final class Builder {
        private final LongArrayList frames = new LongArrayList();
        private final DoubleArrayList values = new DoubleArrayList();
        private boolean ordered = true;

        void add(long frame, double value) {
            ordered &= frames.isEmpty() || frames.topLong() <= frame;
            frames.add(frame);
            values.add(value);
        }

        /** For what is only ever summed, which then takes one sample a frame. */
        void accumulate(long frame, double value) {
            if (!frames.isEmpty() && frames.topLong() == frame) {
                values.add(values.popDouble() + value);
            } else {
                add(frame, value);
            }
        }

        Samples build() {
            if (ordered) {
                return new Samples(frames.toLongArray(), values.toDoubleArray(), 0, frames.size());
            }
            int[] order = IntStream.range(0, frames.size()).toArray();
            IntArrays.stableSort(order, (a, b) -> Long.compare(frames.getLong(a), frames.getLong(b)));
            return new Samples(
                    Arrays.stream(order).mapToLong(frames::getLong).toArray(),
                    Arrays.stream(order).mapToDouble(values::getDouble).toArray(),
                    0,
                    order.length);
        }
    }
}
