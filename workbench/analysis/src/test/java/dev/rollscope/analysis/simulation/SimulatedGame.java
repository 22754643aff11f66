package dev.rollscope.analysis.simulation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** One match as it really went: everyone's inputs, and the fault. No input is more than {@code maxLatency} late. */
record SimulatedGame(int players, int frames, int maxLatency, List<List<Integer>> inputs, SimulatedFault fault) {

    static SimulatedGame draw(Random random, int players, int maxLatency, int fewestFrames) {
        int frames = fewestFrames + random.nextInt(70);
        List<List<Integer>> inputs = new ArrayList<>();
        List<Integer> held = new ArrayList<>(Collections.nCopies(players, 0));
        for (int frame = 0; frame < frames + 10; frame++) {
            held.replaceAll(input -> random.nextInt(6) == 0 ? random.nextInt(4) : input);
            inputs.add(List.copyOf(held));
        }
        SimulatedFault.Kind kind = random.nextInt(4) == 0
                ? SimulatedFault.Kind.NONE
                : PeerLoggingHabits.pick(random, SimulatedFault.Kind.values());
        return new SimulatedGame(
                players,
                frames,
                maxLatency,
                inputs,
                new SimulatedFault(kind, random.nextInt(players), random.nextInt(frames)));
    }

    int ringSize() {
        return maxLatency + 2;
    }

    int received(int peer, int frame, int player) {
        return fault.asReceived(inputs.get(frame).get(player), peer, frame, player);
    }

    /** The state after a frame where nothing goes wrong. */
    SimulatedState faultless(int last) {
        SimulatedState world = SimulatedState.START;
        for (int frame = 0; frame <= last; frame++) {
            world = world.step(frame, inputs.get(frame));
        }
        return world;
    }
}
