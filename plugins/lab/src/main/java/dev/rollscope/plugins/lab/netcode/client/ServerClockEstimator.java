package dev.rollscope.plugins.lab.netcode.client;

import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;

/** Estimates the server's clock and each channel's round trip from pings, smoothed as TCP does. */
final class ServerClockEstimator {
    private static final long NEVER = Long.MIN_VALUE / 2;

    private static final long SILENCE_PENALTY_MICROS = 2_000_000;

    private final long[] penalty = new long[2];
    private final long[] roundTrip = new long[2];
    private final long[] spread = new long[2];
    private final long[] answeredAt = {NEVER, NEVER};
    private int channel = NetcodePacket.WIFI;
    private boolean started;
    private long offset;

    void sample(int on, long sentAt, long serverTime, long now) {
        long sample = now - sentAt;
        if (answeredAt[on] == NEVER) {
            roundTrip[on] = sample;
            spread[on] = sample / 4;
        }
        spread[on] += (Math.abs(sample - roundTrip[on]) - spread[on]) / 8;
        roundTrip[on] += (sample - roundTrip[on]) / 8;
        answeredAt[on] = now;
        if (serverTime != NetcodePeer.NOT_STARTED) {
            long seen = serverTime + sample / 2 - now;
            offset = started ? offset + (seen - offset) / 8 : seen;
            started = true;
        }
    }

    /** Picks the faster channel, with a penalty for unanswered pings. Call it once for each round of pings. */
    int chooseChannel(long now, long pingInterval) {
        for (int each = 0; each < penalty.length; each++) {
            long sample = now - answeredAt[each] > pingInterval ? SILENCE_PENALTY_MICROS : 0;
            penalty[each] += (sample - penalty[each]) / 32;
        }
        channel = cost(NetcodePacket.MOBILE) < cost(NetcodePacket.WIFI) ? NetcodePacket.MOBILE : NetcodePacket.WIFI;
        return channel;
    }

    private long cost(int of) {
        return roundTrip[of] + penalty[of];
    }

    int channel() {
        return channel;
    }

    long roundTrip() {
        return roundTrip[channel];
    }

    long spread() {
        return spread[channel];
    }

    long matchTime(long now) {
        return started ? now + offset : NetcodePeer.NOT_STARTED;
    }
}
