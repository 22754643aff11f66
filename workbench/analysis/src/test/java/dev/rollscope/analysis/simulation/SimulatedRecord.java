package dev.rollscope.analysis.simulation;

import java.util.Map;
import java.util.Set;

/** One record of a simulated log. What is not logged is null. */
sealed interface SimulatedRecord {
    record Run(
            int frame,
            Map<Integer, Integer> inputs,
            Set<Integer> predicted,
            Integer confirmed,
            Integer hash,
            SimulatedState state,
            SimulatedState patchBase)
            implements SimulatedRecord {}

    record Input(int frame, int player, int value) implements SimulatedRecord {}

    record Restore(int frame, boolean fromServer, SimulatedState state) implements SimulatedRecord {}

    record Snapshot(int frame, Integer pass, SimulatedState state) implements SimulatedRecord {}

    /** A gap record, or a line that is damaged. */
    record Loss(boolean declared) implements SimulatedRecord {}
}
