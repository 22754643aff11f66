package dev.rollscope.plugins.lab.netcode.peer;

import static java.util.Objects.requireNonNull;

import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema;
import dev.rollscope.plugins.lab.netcode.config.LabAttributeSchema.Attribute;
import dev.rollscope.plugins.lab.netcode.config.NetcodeSettings;
import dev.rollscope.plugins.lab.netcode.config.PeerLogConfig;
import dev.rollscope.plugins.lab.netcode.game.DeterministicGame;
import dev.rollscope.plugins.lab.netcode.game.GameSpecificLogFieldWriter;
import dev.rollscope.plugins.lab.netcode.game.NetcodePeerDependencies;
import dev.rollscope.plugins.lab.netcode.wire.NetcodePacket;
import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a peer's log. Without a recorder it does nothing. */
public final class PeerLogWriter {
    private final @Nullable Recorder recorder;
    private final @Nullable ShippedLogWriter shipped;
    private final PeerLogConfig logConfig;
    private final DeterministicGame game;
    private final GameSpecificLogFieldWriter gameLog;
    private final String[] playerIds;
    /** The log's clock. Each pass adds its cost, so within an update it runs ahead of the peer's clock. */
    private long nanos = Long.MIN_VALUE;

    PeerLogWriter(AgreedMatchParameters lobby, int self, NetcodePeerDependencies host) {
        logConfig = host.logConfig();
        Recorder given = logConfig.recorder();
        recorder = logConfig.shipped() ? null : given;
        game = host.game();
        gameLog = game.logWriter();
        playerIds =
                IntStream.range(0, lobby.players()).mapToObj(Integer::toString).toArray(String[]::new);
        shipped = given != null && logConfig.shipped()
                ? new ShippedLogWriter(given, gameLog, lobby.settings().tickRate())
                : null;
        if (given != null) {
            writeHeader(given, lobby, self);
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

    void pass(
            int frame, long[] inputs, int predicted, int confirmed, int savedBytes, PassProfiler profiler, long cost) {
        if (shipped != null) {
            shipped.simulated(frame, inputs, game.hash());
        }
        if (recorder == null) {
            return;
        }
        Line pass =
                spent(recorder.pass(frame), cost).put("confirmed", confirmed).object("inputs");
        for (int player = 0; player < inputs.length; player++) {
            gameLog.input(pass.key(playerIds[player]), inputs[player]);
        }
        pass.end().array("predicted");
        for (int rest = predicted; rest != 0; rest &= rest - 1) {
            pass.value(playerIds[Integer.numberOfTrailingZeros(rest)]);
        }
        pass.end();
        if (savedBytes != GameStepRunner.NOT_SAVED) {
            pass.put("bytes", savedBytes);
        }
        profiler.writeZones(pass);
        gameLog.events(pass);
        writeWithState(pass, logsStateOf(frame));
    }

    void settled(int frame) {
        if (shipped != null) {
            shipped.settled(frame);
        }
    }

    public void restore(int frame, boolean fromServer, long cost) {
        if (shipped != null && fromServer) {
            shipped.resynced(frame);
        }
        if (recorder != null) {
            Line restore = spent(recorder.restore(frame), cost).put("source", fromServer ? "server" : "ring");
            writeWithState(restore, logsStateOf(frame) || (fromServer && logConfig.stateEvery() > 0));
        }
    }

    private boolean logsStateOf(int frame) {
        return logConfig.stateEvery() > 0 && frame % logConfig.stateEvery() == 0;
    }

    private void writeWithState(Line record, boolean withState) {
        record.key("hash").hex(game.hash());
        if (withState) {
            gameLog.state(record);
        }
        record.write();
    }

    public void input(int frame, int player, long input) {
        if (recorder != null) {
            Line record = timed(recorder.input(frame, playerIds[player]));
            gameLog.input(record.key("value"), input);
            record.write();
        }
    }

    void packet(boolean outgoing, String remote, NetcodePacket packet, @Nullable String fate) {
        if (recorder == null || !logConfig.packets()) {
            return;
        }
        Line record = recorder.packet(outgoing, remote, packet.bytes().length())
                .put("channel", packet.channel() == NetcodePacket.WIFI ? "wifi" : "mobile")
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

    private void writeHeader(Recorder recorder, AgreedMatchParameters lobby, int self) {
        NetcodeSettings settings = lobby.settings();
        Line header = recorder.header(lobby.match(), lobby.nameOf(self)).put("tickRate", settings.tickRate());
        if (self == AgreedMatchParameters.SERVER) {
            header.put("role", "server");
        } else {
            header.put("role", "client").array("players").value(playerIds[self]).end();
            if (!logConfig.shipped()) {
                header.put("ringSize", settings.ringSize()).put("inputRingSize", settings.ringSize());
                header.put("inputDelay", settings.inputDelay());
            }
        }
        gameLog.header(header);
        header.object("names");
        for (int player = 0; player < lobby.players(); player++) {
            header.put(playerIds[player], lobby.nameOf(player));
        }
        gameLog.names(header, lobby.names());
        header.end().object("teams");
        for (int player = 0; player < lobby.players(); player++) {
            header.put(playerIds[player], Integer.toString(lobby.schema().team(player)));
        }
        header.end();
        if (!logConfig.shipped()) {
            writeSchema(header, lobby);
        }
        header.object("meta").put("times", logConfig.measured() ? "measured" : "modelled");
        new TreeMap<>(logConfig.meta()).forEach(header::put);
        header.write();
    }

    private static void writeSchema(Line header, AgreedMatchParameters lobby) {
        header.object("attributes");
        for (Attribute attribute : lobby.schema().attributes()) {
            header.object(LabAttributeSchema.path("*", attribute))
                    .put("type", attribute.type().id())
                    .put("direction", attribute.direction().id())
                    .put("broadcast", attribute.broadcast().id());
            header.put("owner", "*").end();
        }
        header.end();
    }

    /** Writes what a shipped game can afford to log: each frame's real inputs once it is settled, and a hash a second. */
    private static final class ShippedLogWriter {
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
}
