package dev.rollscope.analysis.trace;

import dev.rollscope.model.FrameRange;
import java.util.stream.LongStream;

/** The numbers on a ruler of frames. */
public final class AxisTickScale {
    private AxisTickScale() {}

    /** The distance between them that leaves room for their digits: 1, 2 or 5 times a power of ten. */
    public static long step(FrameRange frames, double pixelsPerFrame) {
        double wanted = (40 + 7.0 * Long.toString(frames.last()).length()) / pixelsPerFrame;
        long power = (long) Math.pow(10, Math.floor(Math.log10(Math.max(1, wanted))));
        return LongStream.of(1, 2, 5, 10)
                .map(factor -> factor * power)
                .filter(step -> step + 0.0 >= wanted)
                .findFirst()
                .orElse(power);
    }
}
