package dev.rollscope.plugins.replay.search;

import dev.rollscope.plugins.replay.game.GameRun;

/** Two runs that differ, first at {@code frame} as far as they logged. */
public record RunPair(GameRun suspect, GameRun reference, long frame) {
    RunPair reversed() {
        return new RunPair(/* suspect= */ reference, /* reference= */ suspect, frame);
    }
}
