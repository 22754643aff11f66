package dev.rollscope.plugins.lab.netcode.client;

import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters.Count;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeerContext;
import dev.rollscope.recorder.Line;

/** Counts and marks the spells in which a client is not simply playing: stalls, catching up and reconnecting. */
final class ClientStallTracker {
    private static final long NOT = Long.MIN_VALUE;

    private final NetcodePeerContext context;
    private final NetcodeCounters counters;
    private long stalledAt = NOT;
    private long catchingUpSince = NOT;
    private int caughtUpFrames;
    private long reconnectedAt = NOT;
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
        stalledAt = NOT;
    }

    void catchingUp(long now, int from, long nanos, int to) {
        endStall(now, from);
        catchingUpSince = catchingUpSince == NOT ? now : catchingUpSince;
        caughtUpFrames += to - from;
        counters.add(Count.CATCH_UP_FRAMES, to - from);
        counters.add(Count.CATCH_UP_NANOS, nanos);
    }

    void playing(long now, int frame, boolean stalled) {
        if (caughtUpFrames > 0) {
            context.log().mark("catch-up", frame, "frames", caughtUpFrames, "ms", (now - catchingUpSince) / 1000);
        }
        caughtUpFrames = 0;
        catchingUpSince = NOT;
        if (reconnectedAt != NOT) {
            counters.add(Count.RECONNECT_MICROS, now - reconnectedAt);
            counters.add(Count.RECONNECT_BYTES, counters.get(Count.BYTES_RECEIVED) - bytesBeforeReconnect);
            reconnectedAt = NOT;
        }
        if (!stalled) {
            endStall(now, frame);
            return;
        }
        context.count(Count.STALLED_UPDATES);
        if (stalledAt == NOT) {
            stalledAt = now;
            context.log().mark("stall", frame, "ring", context.settings().ringSize());
        }
    }

    private void endStall(long now, int frame) {
        if (stalledAt != NOT) {
            context.log().mark("resume", frame, "ms", (now - stalledAt) / 1000);
            stalledAt = NOT;
        }
    }

    /** Adds what rollbacks have done to the view since the last call. */
    void describe(Line metrics) {
        metrics.put("rebinds", counters.get(Count.REBINDS) - loggedRebinds);
        metrics.put("recreations", counters.get(Count.RECREATIONS) - loggedRecreations);
        loggedRebinds = counters.get(Count.REBINDS);
        loggedRecreations = counters.get(Count.RECREATIONS);
    }
}
