package dev.rollscope.analysis.simulation;

/** What goes wrong on one peer at one frame, every time that it runs it. */
record SimulatedFault(Kind kind, int peer, int frame) {
    enum Kind {
        NONE,
        SEEN_BY_HASH,
        MISSED_BY_HASH,
        HEALING,
        WRONG_INPUT,
        HARMLESS_INPUT
    }

    SimulatedState applyTo(SimulatedState world, int onPeer, int atFrame) {
        return switch (onPeer == peer && atFrame == frame ? kind : Kind.NONE) {
            case SEEN_BY_HASH -> new SimulatedState(world.x() + 1, world.bank(), world.glow());
            case MISSED_BY_HASH -> new SimulatedState(world.x(), world.bank() + 1, world.glow());
            case HEALING -> new SimulatedState(world.x(), world.bank(), 4);
            case NONE, WRONG_INPUT, HARMLESS_INPUT -> world;
        };
    }

    int asReceived(int input, int onPeer, int atFrame, int player) {
        return switch (onPeer == peer && atFrame == frame && player == 0 ? kind : Kind.NONE) {
            case WRONG_INPUT -> input ^ 1;
            case HARMLESS_INPUT -> input ^ 8;
            default -> input;
        };
    }
}
