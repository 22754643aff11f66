package dev.rollscope.lab.netcode.peer;

import dev.rollscope.lab.netcode.Game;
import dev.rollscope.lab.netcode.Host;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.Narrator;
import dev.rollscope.lab.netcode.Recording;
import dev.rollscope.lab.netcode.wire.Packet;
import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns what a peer does into records of its log. Without a recorder it does nothing. */
public final class Journal {
    private final @Nullable Recorder recorder;
    private final Recording recording;
    private final Game game;
    private final Narrator narrator;
    private final String[] playerIds;
    /** Work takes time, so within an update this runs ahead of the peer's clock. */
    private long nanos = Long.MIN_VALUE;

    Journal(Lobby lobby, int self, Host host) {
        recording = host.recording();
        recorder = recording.recorder();
        game = host.game();
        narrator = game.narrator();
        playerIds =
                IntStream.range(0, lobby.players()).mapToObj(Integer::toString).toArray(String[]::new);
        if (recorder != null) {
            LogHeader.write(recorder, lobby, self, host);
        }
    }

    void advanceTo(long micros) {
        nanos = Math.max(nanos, 1000 * micros);
    }

    private Line timed(Line record) {
        return record.put("t", Math.floorDiv(nanos, 100_000) / 10.0);
    }

    static void micros(Line line, long nanos) {
        if (nanos % 1000 == 0) {
            line.value(nanos / 1000);
        } else {
            line.value(nanos / 1000.0);
        }
    }

    private Line spent(Line record, long cost) {
        micros(timed(record).key("us"), cost);
        nanos += cost;
        return record;
    }

    void pass(int frame, long[] inputs, int guessed, int confirmed, int savedBytes, Meter meter, long cost) {
        if (recorder == null) {
            return;
        }
        Line pass =
                spent(recorder.pass(frame), cost).put("confirmed", confirmed).object("inputs");
        for (int player = 0; player < inputs.length; player++) {
            narrator.input(pass.key(playerIds[player]), inputs[player]);
        }
        pass.end().array("predicted");
        for (int rest = guessed; rest != 0; rest &= rest - 1) {
            pass.value(playerIds[Integer.numberOfTrailingZeros(rest)]);
        }
        pass.end();
        if (savedBytes != Simulation.NOT_SAVED) {
            pass.put("bytes", savedBytes);
        }
        meter.describeZones(pass);
        narrator.events(pass);
        writeWithState(pass, logsStateOf(frame));
    }

    public void restore(int frame, boolean fromServer, long cost) {
        if (recorder != null) {
            Line restore = spent(recorder.restore(frame), cost).put("source", fromServer ? "server" : "ring");
            writeWithState(restore, logsStateOf(frame) || (fromServer && recording.stateEvery() > 0));
        }
    }

    private boolean logsStateOf(int frame) {
        return recording.stateEvery() > 0 && frame % recording.stateEvery() == 0;
    }

    private void writeWithState(Line record, boolean withState) {
        record.key("hash").hex(Integer.toUnsignedLong(game.hash()));
        if (withState) {
            narrator.state(record);
        }
        record.write();
    }

    public void input(int frame, int player, long input) {
        if (recorder != null) {
            Line record = timed(recorder.input(frame, playerIds[player]));
            narrator.input(record.key("value"), input);
            record.write();
        }
    }

    void packet(boolean outgoing, String remote, Packet packet, @Nullable String fate) {
        if (recorder == null || !recording.packets()) {
            return;
        }
        Line record = recorder.packet(outgoing, remote, packet.bytes().length())
                .put("channel", packet.channel() == Packet.WIFI ? "wifi" : "mobile")
                .put("seq", packet.sequence());
        if (packet.frameCount() > 0) {
            record.array("frames")
                    .value(packet.firstFrame())
                    .value(packet.lastFrame())
                    .end();
        }
        timed(fate == null ? record : record.put("fate", fate)).write();
    }

    /** The caller adds the value and writes the record. */
    @Nullable
    Line beginSync(int frame, String op, String path) {
        return recorder == null ? null : timed(recorder.sync(frame, op, path));
    }

    /** The caller adds the values and writes the record. */
    @Nullable
    Line beginMetric(int frame) {
        return recorder == null
                ? null
                : timed(recorder.metric()).put("frame", frame).object("values");
    }

    public void mark(String name, int frame, String key, long value) {
        if (recorder != null) {
            beginMark(recorder, name, frame).put(key, value).write();
        }
    }

    public void mark(String name, int frame, String key, long value, String secondKey, long secondValue) {
        if (recorder != null) {
            beginMark(recorder, name, frame)
                    .put(key, value)
                    .put(secondKey, secondValue)
                    .write();
        }
    }

    public void markPlayer(String name, int frame, int player) {
        if (recorder != null) {
            beginMark(recorder, name, frame).put("player", playerIds[player]).write();
        }
    }

    public void markPlayer(String name, int frame, int player, String key, String value) {
        if (recorder != null) {
            beginMark(recorder, name, frame)
                    .put("player", playerIds[player])
                    .put(key, value)
                    .write();
        }
    }

    private Line beginMark(Recorder log, String name, int frame) {
        return timed(log.mark(name)).put("frame", frame).object("data");
    }
}
