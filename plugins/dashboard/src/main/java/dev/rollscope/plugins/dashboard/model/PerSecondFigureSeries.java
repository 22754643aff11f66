package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.model.FrameRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** One figure of one peer, second by second. Each frame that the peer simulated has the value of its second. */
public final class PerSecondFigureSeries {
    private final FrameSet ran;
    /** By the first frame of each second. */
    private final FrameSeries seconds;

    PerSecondFigureSeries(FrameSet ran, long framesPerSecond, ToDoubleFunction<FrameRange> figure) {
        this.ran = ran;
        List<FrameRange> ranges = new ArrayList<>();
        for (int from = 0, to; from < ran.size(); from = to) {
            to = ran.slotFrom(ran.at(from) + framesPerSecond);
            // Less than half a second at the end joins the second before it, since its rates would be erratic.
            to = 2L * (ran.size() - to) < to - from ? ran.size() : to;
            ranges.add(new FrameRange(ran.at(from), ran.at(to - 1)));
        }
        seconds = new FrameSeries(
                FrameSet.of(ranges.stream().mapToLong(FrameRange::first).toArray()),
                second -> figure.applyAsDouble(ranges.get(second)));
    }

    /** NaN if the peer simulated none of these frames. */
    public double max(long first, long last) {
        return ran.countIn(first, last) > 0 ? seconds.max(startOfSecondFrom(first), last) : Double.NaN;
    }

    public double min(long first, long last) {
        return ran.countIn(first, last) > 0 ? seconds.min(startOfSecondFrom(first), last) : Double.NaN;
    }

    private long startOfSecondFrom(long frame) {
        return seconds.frames().before(ran.at(ran.slotFrom(frame)) + 1).orElseThrow();
    }
}
