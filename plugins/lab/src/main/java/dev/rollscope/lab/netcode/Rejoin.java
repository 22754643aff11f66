package dev.rollscope.lab.netcode;

/** How a client that reconnects gets back to the present. */
public enum Rejoin implements Choice {
    SNAPSHOT,
    /** It runs every frame again, from frame 0. */
    REPLAY
}
