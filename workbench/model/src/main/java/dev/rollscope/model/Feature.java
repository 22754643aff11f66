package dev.rollscope.model;

/** A kind of data that a log may hold. */
@PluginApi
public enum Feature {
    HASHES,
    STATES,
    /** States of passes that were later resimulated. */
    PREDICTED_STATES,
    /** The inputs that each pass used. */
    INPUTS,
    /** Which inputs were predicted. */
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
    /** If inferred, the id is derived from something else, such as a file name or a start time. */
    MATCH_ID
}
