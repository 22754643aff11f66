package dev.rollscope.analysis.performance;

import java.util.Collections;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How many frames cost how much. The bins are the same for every histogram, so any two can be added or compared; each
 * is about 12% wider than the one before, since a rare frame can cost a hundred times the usual.
 */
public record Histogram(NavigableMap<Integer, Bin> bins) {
    public static final int BINS_PER_DECADE = 20;
    public static final Histogram EMPTY = new Histogram(Collections.emptyNavigableMap());

    /** {@code dearestFrame} is the frame in it that cost most, which was {@code dearestMicros}. */
    public record Bin(int frames, long dearestFrame, double dearestMicros) {
        Bin plus(Bin other) {
            Bin dearer = other.dearestMicros > dearestMicros ? other : this;
            return new Bin(frames + other.frames, dearer.dearestFrame, dearer.dearestMicros);
        }
    }

    static Histogram of(Samples micros) {
        NavigableMap<Integer, Bin> bins = new TreeMap<>();
        for (int at = 0; at < micros.size(); at++) {
            bins.merge(
                    (int) position(micros.value(at) / 1000), new Bin(1, micros.frame(at), micros.value(at)), Bin::plus);
        }
        return new Histogram(bins);
    }

    /** In bins from one microsecond. Whatever costs less is in the first. */
    public static double position(double millis) {
        return BINS_PER_DECADE * Math.log10(Math.max(1, 1000 * millis));
    }

    /** Where a bin begins. */
    public static double millisAt(int bin) {
        return Math.pow(10, (double) bin / BINS_PER_DECADE) / 1000;
    }

    public Histogram plus(Histogram other) {
        NavigableMap<Integer, Bin> sum = new TreeMap<>(bins);
        other.bins.forEach((number, bin) -> sum.merge(number, bin, Bin::plus));
        return new Histogram(sum);
    }

    public int framesIn(int bin) {
        Bin found = bins.get(bin);
        return found == null ? 0 : found.frames;
    }

    public long frames() {
        return bins.values().stream().mapToLong(Bin::frames).sum();
    }
}
