package dev.rollscope.plugins.lab.netcode.client;

import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeerContext;
import dev.rollscope.recorder.Line;

/** Counts and logs a client's stalls, catch-ups and reconnects. */
final class ClientStallTracker {
    private static final long NEVER = Long.MIN_VALUE;

    private final NetcodePeerContext context;
    private final NetcodeCounters counters;
    private long stalledAt = NEVER;
    private long catchingUpSince = NEVER;
    private int caughtUpFrames;
    private long reconnectedAt = NEVER;
    private long bytesBeforeReconnect;
    private long loggedRebinds;
    private long loggedRecreations;

    ClientStallTracker(NetcodePeerContext context) {
        this.context = context;
        counters = context.counters();
    }

    void reconnected(long now, int frame, int bytes) {
        context.count(Count.RECONNECTS);
        context.log().mark("reconnect", frame, "bytes", bytes);
        reconnectedAt = now;
        bytesBeforeReconnect = counters.get(Count.BYTES_RECEIVED);
        stalledAt = NEVER;
    }

    void catchingUp(long now, int from, long nanos, int to) {
        endStall(now, from);
        catchingUpSince = catchingUpSince == NEVER ? now : catchingUpSince;
        caughtUpFrames += to - from;
        context.count(Count.CATCH_UP_FRAMES, to - from);
        context.count(Count.CATCH_UP_NANOS, nanos);
    }

    void playing(long now, int frame, boolean stalled) {
        if (caughtUpFrames > 0) {
            context.log().mark("catch-up", frame, "frames", caughtUpFrames, "ms", (now - catchingUpSince) / 1000);
        }
        caughtUpFrames = 0;
        catchingUpSince = NEVER;
        if (reconnectedAt != NEVER) {
            context.count(Count.RECONNECT_MICROS, now - reconnectedAt);
            context.count(Count.RECONNECT_BYTES, counters.get(Count.BYTES_RECEIVED) - bytesBeforeReconnect);
            reconnectedAt = NEVER;
        }
        if (!stalled) {
            endStall(now, frame);
            return;
        }
        context.count(Count.STALLED_UPDATES);
        if (stalledAt == NEVER) {
            stalledAt = now;
            context.log().mark("stall", frame, "ring", context.settings().ringSize());
        }
    }

    private void endStall(long now, int frame) {
        if (stalledAt != NEVER) {
            context.log().mark("resume", frame, "ms", (now - stalledAt) / 1000);
            stalledAt = NEVER;
        }
    }

    /** Adds how many sprites rollbacks have rebound or recreated since the last call. */
    void describe(Line metrics) {
        metrics.put("rebinds", counters.get(Count.REBINDS) - loggedRebinds);
        metrics.put("recreations", counters.get(Count.RECREATIONS) - loggedRecreations);
        loggedRebinds = counters.get(Count.REBINDS);
        loggedRecreations = counters.get(Count.RECREATIONS);
    }
}
