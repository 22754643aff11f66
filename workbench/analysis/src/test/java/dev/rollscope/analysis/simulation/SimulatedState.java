package dev.rollscope.analysis.simulation;

import java.util.Collection;

/** The game's state. The hash misses the bank until it is paid out, and a glow fades without a trace. */
record SimulatedState(int x, int bank, int glow) {
    static final SimulatedState START = new SimulatedState(0, 0, 0);

    /** Only the low bits of an input do anything. */
    SimulatedState step(int frame, Collection<Integer> inputs) {
        int next = x;
        for (int input : inputs) {
            next = (next * 31 + (input & 3)) % 1_000_003;
        }
        return new SimulatedState(frame % 16 == 0 ? next + bank : next, bank, Math.max(0, glow - 1));
    }

    int hash() {
        return x * 7 + glow + 1;
    }
}
