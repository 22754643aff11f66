package dev.rollscope.plugins.lab.netcode.game;

import dev.rollscope.recorder.Line;
import java.util.List;

/** Writes the game-specific fields of the log's records. */
public interface GameSpecificLogFieldWriter {
    /** Adds fields such as {@code local} and {@code rng} to the header. */
    default void header(Line header) {}

    /** Adds entries to the header's {@code names}. */
    default void names(Line names, List<String> players) {}

    /** Adds {@code state}. */
    default void state(Line record) {}

    /** Adds the {@code events} of the last step. */
    default void events(Line pass) {}

    /** Writes one value. */
    default void input(Line line, long input) {
        line.value(input);
    }
}
