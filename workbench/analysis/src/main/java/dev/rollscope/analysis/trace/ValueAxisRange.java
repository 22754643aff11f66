package dev.rollscope.analysis.trace;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The lowest and highest value that a line chart shows. Both are NaN if it shows none. */
@PluginApi
public record ValueAxisRange(double low, double high) {
    public static ValueAxisRange of(Stream<FrameSeries> series, FrameRange frames) {
        DoubleSummaryStatistics all = series.flatMapToDouble(each -> DoubleStream.of(
                        each.min(frames.first(), frames.last()), each.max(frames.first(), frames.last())))
                .filter(Double::isFinite)
                .summaryStatistics();
        return all.getCount() == 0
                ? new ValueAxisRange(Double.NaN, Double.NaN)
                : new ValueAxisRange(all.getMin(), all.getMax());
    }

    /** How high a value lies, from 0 to 1. A constant line lies at 0.5, and NaN stays NaN. */
    public double share(double value) {
        // Halved, because the difference of two large doubles can overflow.
        return high > low || Double.isNaN(value) ? Math.clamp((value / 2 - low / 2) / (high / 2 - low / 2), 0, 1) : 0.5;
    }

    /** One of the two ends as text, with more than {@code leastDigits} if they would otherwise look the same. */
    public String label(double end, int leastDigits) {
        return text(
                end, NumberFormatter.digitsToTellApart(leastDigits, each -> text(high, each), each -> text(low, each)));
    }

    private static String text(double value, int digits) {
        return NumberFormatter.significant(value, digits);
    }
}
