package dev.rollscope.plugins.replay.search;

import dev.rollscope.plugins.replay.game.GameRun;
import java.util.Comparator;
import java.util.OptionalLong;

/** Two runs that differ, first at {@code frame} as far as they logged. */
public record RunPair(GameRun suspect, GameRun reference, long frame) {
    /**
     * Pairs in the order in which a game would notice them. States that differ while the hashes agree may be harmless,
     * so they must not take the blame for a desync in the hashes.
     */
    static final Comparator<RunPair> FIRST_NOTICED = Comparator.comparingLong(
                    (RunPair pair) -> pair.hashFrame().orElse(Long.MAX_VALUE))
            .thenComparingLong(RunPair::frame);

    OptionalLong hashFrame() {
        return suspect.firstHashUnlike(reference::hash);
    }

    RunPair reversed() {
        return new RunPair(/* suspect= */ reference, /* reference= */ suspect, frame);
    }
}
