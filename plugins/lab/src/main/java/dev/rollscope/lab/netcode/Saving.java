package dev.rollscope.lab.netcode;

public enum Saving implements Choice {
    /** Every field, as varints. */
    SERIALISE,
    /** The state's memory, as it lies. */
    FLAT_COPY,
    /** Fields as varints, but only the changes to large data. */
    UNDO_LOG
}
