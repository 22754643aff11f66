package dev.rollscope.model;

/** A kind of data that a log may hold. */
public enum Feature {
    HASHES,
    STATES,
    /** States of passes that were later run again. */
    PREDICTED_STATES,
    /** The inputs that each pass used. */
    INPUTS,
    /** Which inputs were guesses. */
    GUESSES,
    CONFIRMATIONS,
    /** When real inputs became known. */
    ARRIVALS,
    /** States as read back after a restore. */
    RESTORED_STATES,
    PROBES,
    TIMES,
    COSTS,
    PACKETS,
    RING_SIZE,
    /** Where it is inferred, the id is made up, as from a file's name or a start time. */
    MATCH_ID
}
