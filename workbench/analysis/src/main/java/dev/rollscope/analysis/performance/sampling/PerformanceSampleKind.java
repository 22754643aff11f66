package dev.rollscope.analysis.performance.sampling;

import dev.rollscope.model.PluginApi;

/** The kinds of sample that figures are computed from. Whatever happens between two new frames belongs to the later. */
@PluginApi
public enum PerformanceSampleKind {
    /** The time since the previous new frame, unless frames between the two are not logged. */
    PAUSE,
    /** Microseconds for a new frame, with the restores and resimulation that came before it. */
    FRAME_COST,
    /** Microseconds for a frame's first pass alone. */
    FIRST_PASS_COST,
    RESIMULATION_COST,
    RESIMULATED,
    /** One sample for each rollback: its depth. */
    ROLLBACKS,
    /** One sample for each spike: its microseconds above the frames around it. */
    SPIKES,
    PREDICTIONS,
    MISSES,
    STALLS,
    HEADROOM,
    SNAPSHOT_BYTES,
    SNAPSHOTS_LIVE,
    ALLOCATION,
    REBINDS,
    RECREATIONS,
    CAUGHT_UP_FRAMES,
    CATCH_UP_MILLIS,
    ROUND_TRIP,
    /** Packets that are known to have arrived. */
    DELIVERED,
    LOST,
    BYTES_SENT,
    BYTES_RECEIVED
}
