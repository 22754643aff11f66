package dev.rollscope.plugins.report.page;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.model.FrameRange;

/** The frames around the first difference, which the close-up and the traces show. */
record FramesAroundDivergence(Divergence divergence, FrameRange frames) {
    private static final int FRAMES_AROUND = 60;
    private static final int STATES_AROUND = 8;
    private static final int MAX_FRAMES_AROUND = 1_000;

    /** The range is wider if states are logged only now and then, so that it holds several. */
    static FramesAroundDivergence on(MatchAnalysis analysis, Divergence divergence) {
        Comparison comparison = analysis.comparison();
        FrameSet frames = comparison.frames();
        int centre = frames.slotOf(divergence.frame());
        return new FramesAroundDivergence(
                divergence,
                new FrameRange(frames.at(edge(comparison, centre, -1)), frames.at(edge(comparison, centre, 1))));
    }

    private static int edge(Comparison comparison, int centre, int direction) {
        int edge = centre;
        int states = 0;
        for (int steps = 1; steps <= MAX_FRAMES_AROUND && (steps <= FRAMES_AROUND || states < STATES_AROUND); steps++) {
            int slot = centre + direction * steps;
            if (slot < 0 || slot >= comparison.frames().size()) {
                break;
            }
            boolean hasStates =
                    comparison.states(slot).isAnswer() || comparison.states(slot) == FrameAgreement.UNCHECKED;
            states += hasStates ? 1 : 0;
            edge = hasStates || steps <= FRAMES_AROUND ? slot : edge;
        }
        return edge;
    }
}
