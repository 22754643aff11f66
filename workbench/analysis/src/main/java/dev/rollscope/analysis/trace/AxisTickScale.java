package dev.rollscope.analysis.trace;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Picks the round numbers on the axes and grids of all charts, in the window and in the report. */
@PluginApi
public final class AxisTickScale {
    private AxisTickScale() {}

    /** The smallest of 1, 2 or 5 times a power of ten that is at least {@code least}. */
    public static double step(double least) {
        return roundUp(least, 1, 2, 5, 10);
    }

    /** The upper end of a value axis: a round number at or just above the highest value. */
    public static double axisEnd(double highest) {
        return roundUp(highest, 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10);
    }

    /** The multiples of a round whole step, at least {@code leastApart} from each other, from first to last. */
    public static LongStream ticks(long first, long last, double leastApart) {
        long step = (long) step(Math.max(1, leastApart));
        return LongStream.iterate(Math.ceilDiv(first, step) * step, tick -> tick <= last, tick -> tick + step);
    }

    /** The frames to number on a ruler, far enough apart for their digits. */
    public static LongStream frameTicks(FrameRange frames, double pixelsPerFrame) {
        double labelPixels = 40 + 7.0 * Long.toString(frames.last()).length();
        return ticks(frames.first(), frames.last(), labelPixels / pixelsPerFrame);
    }

    private static double roundUp(double value, double... factors) {
        if (!(value > 0)) {
            return 1;
        }
        double power = Math.pow(10, Math.floor(Math.log10(value)));
        return DoubleStream.of(factors)
                .map(factor -> factor * power)
                .filter(round -> round >= value)
                .findFirst()
                .orElse(value);
    }
}
