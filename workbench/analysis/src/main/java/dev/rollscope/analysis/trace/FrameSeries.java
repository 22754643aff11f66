package dev.rollscope.analysis.trace;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * A number per frame, with the least and greatest of any range in logarithmic time: each level above the values holds
 * the extremes of 8 entries below. NaN stands for no value.
 */
@PluginApi
public final class FrameSeries {
    private static final int FAN = 8;

    private final FrameSet frames;
    private final List<double[]> lows = new ArrayList<>();
    private final List<double[]> highs = new ArrayList<>();

    public FrameSeries(FrameSet frames, IntToDoubleFunction valueOfSlot) {
        this.frames = frames;
        double[] values = new double[frames.size()];
        Arrays.setAll(values, valueOfSlot);
        lows.add(values);
        highs.add(values);
        while (highs.getLast().length > FAN) {
            lows.add(reduce(lows.getLast(), -1));
            highs.add(reduce(highs.getLast(), 1));
        }
    }

    private static double[] reduce(double[] below, int sign) {
        double[] level = new double[Math.ceilDiv(below.length, FAN)];
        Arrays.setAll(level, i -> scan(below, i * FAN, Math.min(below.length, (i + 1) * FAN), Double.NaN, sign));
        return level;
    }

    private static double scan(double[] level, int from, int to, double start, int sign) {
        double best = start;
        for (int i = from; i < to; i++) {
            if (Double.isNaN(best) || sign * level[i] > sign * best) {
                best = level[i];
            }
        }
        return best;
    }

    public FrameSet frames() {
        return frames;
    }

    public double at(long frame) {
        int slot = frames.slotOf(frame);
        return slot < 0 ? Double.NaN : highs.getFirst()[slot];
    }

    public double max(FrameRange range) {
        return max(range.first(), range.last());
    }

    public double max(long first, long last) {
        return extreme(highs, first, last, 1);
    }

    public double min(long first, long last) {
        return extreme(lows, first, last, -1);
    }

    private double extreme(List<double[]> levels, long first, long last, int sign) {
        int from = frames.slotFrom(first);
        int to = frames.slotFrom(last + 1);
        double best = Double.NaN;
        for (int depth = 0; from < to; depth++) {
            double[] level = levels.get(depth);
            int upFrom = Math.ceilDiv(from, FAN);
            int upTo = to / FAN;
            if (upFrom >= upTo || depth == levels.size() - 1) {
                return scan(level, from, to, best, sign);
            }
            best = scan(level, upTo * FAN, to, scan(level, from, upFrom * FAN, best, sign), sign);
            from = upFrom;
            to = upTo;
        }
        return best;
    }
}
