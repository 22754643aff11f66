package dev.rollscope.plugins.replay.search;

import dev.rollscope.plugins.replay.game.FinishedGameRun;
import java.util.Comparator;
import java.util.OptionalLong;

/** Two runs that differ, first at {@code frame} as far as they logged. */
public record DivergingReplayRuns(FinishedGameRun suspect, FinishedGameRun reference, long frame) {
    /**
     * Pairs in the order in which a game would notice them. States that differ while the hashes agree may be harmless,
     * so they must not take the blame for a desync in the hashes.
     */
    static final Comparator<DivergingReplayRuns> FIRST_NOTICED = Comparator.comparingLong(
                    (DivergingReplayRuns pair) -> pair.hashFrame().orElse(Long.MAX_VALUE))
            .thenComparingLong(DivergingReplayRuns::frame);

    OptionalLong hashFrame() {
        return suspect.firstHashUnlike(reference::hash);
    }

    DivergingReplayRuns reversed() {
        return new DivergingReplayRuns(/* suspect= */ reference, /* reference= */ suspect, frame);
    }
}
