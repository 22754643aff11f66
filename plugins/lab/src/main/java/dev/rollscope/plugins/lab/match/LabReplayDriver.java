package dev.rollscope.plugins.lab.match;

import static java.util.Objects.requireNonNull;

import dev.rollscope.plugins.lab.arena.ArenaGame;
import dev.rollscope.plugins.lab.arena.state.ArenaInputBits;
import dev.rollscope.plugins.lab.match.setup.LabMatchSetup;
import dev.rollscope.plugins.lab.netcode.config.AgreedMatchParameters;
import dev.rollscope.plugins.lab.netcode.wire.VarintBuffer;
import dev.rollscope.recorder.Recorder;
import dev.rollscope.recorder.ReplayDriver;
import dev.rollscope.recorder.ScriptJson;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Lets {@code rollscope replay} run the arena: the glue that any game needs, on the Java recorder's driver. */
public final class LabReplayDriver {
    private final ArenaGame arena;
    private final long[] inputs;
    private final Map<Integer, VarintBuffer> slots = new HashMap<>();

    private LabReplayDriver(Recorder log, ScriptJson players, ScriptJson meta) {
        if (!meta.get(LabMatchSetup.PLAYERS).exists()) {
            RuntimeException refusal = new IllegalArgumentException(
                    "These logs do not give the arena's rules. Record the match with `rollscope lab run --shipped`.");
            // The user's mistake, whose message a stack trace would bury.
            refusal.setStackTrace(new StackTraceElement[0]);
            throw refusal;
        }
        int peer = players.size() == 0
                ? AgreedMatchParameters.SERVER
                : players.get(0).asInt();
        LabMatchSetup setup = LabMatchSetup.fromMeta(peer, key -> meta.get(key).asString());
        inputs = new long[setup.settings().players()];
        arena = setup.newArena(peer);
        arena.traceDraws(log);
        arena.start(setup.seedFor("game"));
    }

    /** Carries out {@code ROLLSCOPE_SCRIPT} and exits. Without that variable it returns. */
    public static void main(String... args) {
        AtomicReference<LabReplayDriver> started = new AtomicReference<>();
        Supplier<LabReplayDriver> game = () -> requireNonNull(started.get());
        new ReplayDriver()
                .start((log, _, players, meta) -> started.set(new LabReplayDriver(log, players, meta)))
                .header(line -> game.get().arena.logWriter().header(line))
                .input((player, keys) -> game.get().inputs[Integer.parseInt(player)] = ArenaInputBits.readJson(keys))
                .step(_ -> game.get().arena.step(game.get().inputs, (_, _) -> {}))
                .hash(line -> line.key("hash")
                        .hex(Integer.toUnsignedLong(game.get().arena.hash())))
                .state(line -> game.get().arena.logWriter().state(line))
                .rollback(slot -> game.get().save(slot), slot -> game.get().load(slot))
                .join(
                        out -> out.write(game.get().snapshot().toArray()),
                        in -> game.get().join(in.readAllBytes()))
                .run();
    }

    private VarintBuffer snapshot() {
        VarintBuffer snapshot = new VarintBuffer();
        arena.save(snapshot);
        return snapshot;
    }

    private void save(int slot) {
        slots.put(slot, snapshot());
    }

    private void load(int slot) {
        arena.load(
                requireNonNull(slots.get(slot), "nothing is saved in that slot").rewind());
    }

    private void join(byte[] snapshot) {
        arena.load(new VarintBuffer().putBytes(snapshot, 0, snapshot.length));
    }
}
