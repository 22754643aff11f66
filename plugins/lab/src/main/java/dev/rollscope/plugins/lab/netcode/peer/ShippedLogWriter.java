package dev.rollscope.plugins.lab.netcode.peer;

import static java.util.Objects.requireNonNull;

import dev.rollscope.plugins.lab.netcode.game.GameSpecificLogFieldWriter;
import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import java.util.HashMap;
import java.util.Map;

/** Writes what a shipped game can afford to log: each frame's real inputs once it is settled, and a hash a second. */
final class ShippedLogWriter {
    private final Recorder recorder;
    private final GameSpecificLogFieldWriter gameLog;
    private final int tickRate;

    /** The last pass of each frame, until it is settled. */
    private final Map<Integer, LastPass> unsettled = new HashMap<>();

    @SuppressWarnings("ArrayRecordComponent") // Passes are never compared.
    private record LastPass(long[] inputs, int hash) {}

    ShippedLogWriter(Recorder recorder, GameSpecificLogFieldWriter gameLog, int tickRate) {
        this.recorder = recorder;
        this.gameLog = gameLog;
        this.tickRate = tickRate;
    }

    void simulated(int frame, long[] inputs, int hash) {
        unsettled.put(frame, new LastPass(inputs.clone(), hash));
    }

    void settled(int frame) {
        LastPass last = requireNonNull(unsettled.remove(frame));
        Line pass = recorder.pass(frame).object("inputs");
        for (int player = 0; player < last.inputs.length; player++) {
            gameLog.input(pass.key(Integer.toString(player)), last.inputs[player]);
        }
        pass.end();
        if (frame % tickRate == 0) {
            pass.key("hash").hex(Integer.toUnsignedLong(last.hash));
        }
        pass.write();
    }

    void resynced(int frame) {
        recorder.restore(frame).put("source", "server").write();
    }
}
