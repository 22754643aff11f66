package dev.rollscope.plugins.lab.netcode.client;

import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;

/** Keeps a client far enough ahead of the server's clock for its inputs to arrive in time, and no further. */
final class ClientFramePacer {
    /** The server should hold the input that is due next, and one spare. */
    private static final int FULL_BUFFER = 2;
    /** A client that is further behind than this jumps ahead, since shorter steps would take too long. */
    private static final int JUMP_FRAMES = 2;

    private final NetcodeSettings settings;
    private final ServerClockEstimator clock;
    private final long tick;
    private boolean hurrying;
    private int serverBuffer;
    /** How late the client made its last input, in microseconds. */
    private long behind;

    ClientFramePacer(NetcodeSettings settings, ServerClockEstimator clock) {
        this.settings = settings;
        this.clock = clock;
        tick = settings.tickMicros();
    }

    /** How long before its deadline an input is made. The adaptive lead allows for one lost packet. */
    long leadMicros() {
        return settings.fixedPrediction() == NetcodeSettings.ADAPTIVE
                ? clock.roundTrip() / 2 + 2 * clock.spread() + tick
                : settings.fixedPrediction() * tick;
    }

    /** The frame to run in this update: the next one, unless the match has yet to start or the client has lagged. */
    int frameToReach(long now, int head) {
        long time = clock.matchTime(now);
        if (time == NetcodePeer.NOT_STARTED) {
            return head;
        }
        long ideal = time + leadMicros() - settings.inputDelay() * tick;
        long frame = head + 1L;
        if (head < 0 && ideal < 0) {
            return head;
        }
        if (ideal - frame * tick > JUMP_FRAMES * tick || (frame + settings.inputDelay()) * tick < time) {
            frame = Math.max(frame, Math.floorDiv(ideal, tick));
        }
        behind = ideal - frame * tick;
        return Math.clamp(frame, 0, Integer.MAX_VALUE / 2);
    }

    long stepMicros() {
        if (hurrying || behind > tick / 4) {
            // At 60 Hz, from 16.6 ms to 15.2 ms.
            return tick * 152 / 166;
        }
        return behind < -tick / 4 ? tick * 102 / 100 : tick;
    }

    void inputCameLate() {
        hurrying = true;
    }

    void setServerBuffer(int inputs) {
        serverBuffer = inputs;
        hurrying &= inputs < FULL_BUFFER;
    }

    boolean isHurrying() {
        return hurrying;
    }

    int serverBuffer() {
        return serverBuffer;
    }
}
