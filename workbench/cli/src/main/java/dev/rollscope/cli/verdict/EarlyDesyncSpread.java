package dev.rollscope.cli.verdict;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.trace.DesyncSpread;
import dev.rollscope.model.FrameRange;
import java.util.Optional;

/** How a desync spread in its first frames. Following it to the end would decode the rest of the match.
 *
 * @param through the last frame that was followed
 */
record EarlyDesyncSpread(DesyncSpread spread, long through) {
    private static final int MAX_FRAMES = 32;
    private static final long MAX_BYTES = 1 << 20;

    /** Empty unless the match desynced. */
    static Optional<EarlyDesyncSpread> of(MatchAnalysis analysis) {
        if (analysis.divergence().isEmpty()) {
            return Optional.empty();
        }
        FrameSet differing = analysis.comparison().framesThat(FrameAgreement.DIFFERS);
        int frames = 0;
        long bytes = 0;
        while (frames < Math.min(differing.size(), MAX_FRAMES) && bytes < MAX_BYTES) {
            for (ComparisonSide side : ComparisonSide.settled(analysis.match(), differing.at(frames++))) {
                bytes += side.state() == null ? 0 : side.state().byteLength();
            }
        }
        long through = differing.at(frames - 1);
        return Optional.of(new EarlyDesyncSpread(
                DesyncSpread.within(analysis, new FrameRange(differing.at(0), through)), through));
    }
}
