package dev.rollscope.app.diff;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.trace.Spread;
import dev.rollscope.model.FrameRange;
import java.util.Optional;

/**
 * How a fault spread in its first frames. Following it to the end would decode the rest of the match.
 *
 * @param through the last frame that was followed
 */
record EarlySpread(Spread spread, long through) {
    private static final int MAX_FRAMES = 32;
    private static final long MAX_BYTES = 1 << 20;

    /** Empty unless the match desynced. */
    static Optional<EarlySpread> of(Analysis analysis) {
        if (analysis.divergence().isEmpty()) {
            return Optional.empty();
        }
        Frames differing = analysis.comparison().framesThat(Agreement.DIFFERS);
        int frames = 0;
        long bytes = 0;
        while (frames < Math.min(differing.size(), MAX_FRAMES) && bytes < MAX_BYTES) {
            for (Side side : Side.settled(analysis.match(), differing.at(frames++))) {
                bytes += side.state() == null ? 0 : side.state().byteLength();
            }
        }
        long through = differing.at(frames - 1);
        return Optional.of(new EarlySpread(Spread.within(analysis, new FrameRange(differing.at(0), through)), through));
    }
}
