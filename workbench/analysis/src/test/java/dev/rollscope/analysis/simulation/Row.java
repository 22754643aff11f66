package dev.rollscope.analysis.simulation;

import java.util.Map;
import java.util.Set;

/** One record of a simulated log. What is not logged is null. */
sealed interface Row {
    record Run(
            int frame,
            Map<Integer, Integer> inputs,
            Set<Integer> predicted,
            Integer confirmed,
            Integer hash,
            World state,
            World patchBase)
            implements Row {}

    record Input(int frame, int player, int value) implements Row {}

    record Restore(int frame, boolean fromServer, World state) implements Row {}

    record Snapshot(int frame, Integer pass, World state) implements Row {}

    /** A gap record, or a line that is damaged. */
    record Loss(boolean declared) implements Row {}
}
