package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.performance.sampling.PerformanceSamplesByFrame;
import dev.rollscope.model.PluginApi;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Frames by cost. All histograms have the same bins, so they can be added and compared. Each bin is about 12% wider
 * than the one before, since a rare frame can cost a hundred times the usual.
 */
@PluginApi
public record FrameCostHistogram(NavigableMap<Integer, Bin> bins) {
    public static final int BINS_PER_DECADE = 20;
    public static final FrameCostHistogram EMPTY = new FrameCostHistogram(Collections.emptyNavigableMap());

    /** {@code worstFrame} is the bin's costliest frame, which took {@code worstMicros}. */
    public record Bin(int frames, long worstFrame, double worstMicros) {
        Bin plus(Bin other) {
            Bin costlier = other.worstMicros > worstMicros ? other : this;
            return new Bin(frames + other.frames, costlier.worstFrame, costlier.worstMicros);
        }
    }

    static FrameCostHistogram of(PerformanceSamplesByFrame micros) {
        NavigableMap<Integer, Bin> bins = new TreeMap<>();
        for (int at = 0; at < micros.size(); at++) {
            bins.merge(
                    (int) position(micros.value(at) / 1000), new Bin(1, micros.frame(at), micros.value(at)), Bin::plus);
        }
        return new FrameCostHistogram(bins);
    }

    /** A cost's position on the axis, in bins from one microsecond. Anything cheaper is in the first bin. */
    public static double position(double millis) {
        return BINS_PER_DECADE * Math.log10(Math.max(1, 1000 * millis));
    }

    /** Where a bin begins. */
    public static double millisAt(int bin) {
        return Math.pow(10, (double) bin / BINS_PER_DECADE) / 1000;
    }

    public FrameCostHistogram plus(FrameCostHistogram other) {
        NavigableMap<Integer, Bin> sum = new TreeMap<>(bins);
        other.bins.forEach((number, bin) -> sum.merge(number, bin, Bin::plus));
        return new FrameCostHistogram(sum);
    }

    public int framesIn(int bin) {
        Bin found = bins.get(bin);
        return found == null ? 0 : found.frames;
    }

    public long frames() {
        return bins.values().stream().mapToLong(Bin::frames).sum();
    }
}
