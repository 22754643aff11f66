package dev.rollscope.recorder.programs;

import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import dev.rollscope.recorder.ReplayDriver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A game for {@code rollscope replay}. It logs only its inputs and a hash a second, and has a planted bug.
 *
 * <pre>
 * javac -cp rollscope-recorder-0.1.0.jar -d . Duel.java
 * duel="java -cp rollscope-recorder-0.1.0.jar:. dev.rollscope.recorder.programs.Duel"
 * mkdir logs; $duel ann; $duel bob --mute
 * rollscope replay logs -- $duel
 * </pre>
 */
public final class Duel {
    private static final int TICK_RATE = 60;
    private static final int FRAMES = 20 * TICK_RATE;

    /** Everything that the simulation depends on. */
    private static final class World {
        int rng = 1;
        int[] x = {0, 400};
        int[] hp = {1000, 1000};

        World copy() {
            World copy = new World();
            copy.rng = rng;
            copy.x = x.clone();
            copy.hp = hp.clone();
            return copy;
        }
    }

    private final int[] buttons = new int[2];
    private World world = new World();
    private boolean soundOn;
    private Recorder recorder;
    int pitch;

    /** The trace has the line of each caller. */
    private int random(int limit) {
        world.rng = world.rng * 1664525 + 1013904223;
        return recorder.traceCaller(world.rng >>> 16) % limit;
    }

    private void playHitSound() {
        if (soundOn) {
            pitch = 90 + random(20);
        }
    }

    private void simulate() {
        for (int player = 0; player < 2; player++) {
            int distance = world.x[1 - player] - world.x[player];
            if (buttons[player] == 1) {
                world.x[player] += distance > 0 ? 1 : -1;
            }
            if (buttons[player] == 2 && Math.abs(distance) < 20 && random(4) == 0) {
                playHitSound();
                world.hp[1 - player] -= 1 + random(6);
            }
        }
    }

    private int checksum() {
        int sum = world.rng;
        for (int player = 0; player < 2; player++) {
            sum = (sum * 31 + world.x[player]) * 31 + world.hp[player];
        }
        return sum;
    }

    private void logState(Line line) {
        line.object("state").put("rng", Integer.toUnsignedLong(world.rng)).array("fighters");
        for (int id = 0; id < 2; id++) {
            line.object()
                    .put("id", id)
                    .put("x", world.x[id])
                    .put("hp", world.hp[id])
                    .end();
        }
    }

    private ReplayDriver driver() {
        World[] slots = new World[256];
        return new ReplayDriver()
                .start((log, peer, players, meta) -> {
                    recorder = log;
                    soundOn = meta.get("sound").asBoolean();
                })
                .input((player, value) -> buttons[Integer.parseInt(player)] = value.asInt())
                .step(frame -> simulate())
                .hash(line -> line.key("hash").hex(checksum()))
                .state(this::logState)
                .rollback(slot -> slots[slot] = world.copy(), slot -> world = slots[slot].copy());
    }

    private void play(String peer) throws IOException {
        try (Recorder log = Recorder.create(Path.of("logs", peer + ".jsonl"))) {
            recorder = log;
            log.header("duel", peer)
                    .put("tickRate", TICK_RATE)
                    .object("meta")
                    .put("sound", soundOn)
                    .write();
            for (int frame = 0; frame < FRAMES; frame++) {
                // In place of a gamepad and the network: 1 advances and 2 strikes.
                buttons[0] = frame / 7 % 3;
                buttons[1] = frame / 11 % 3;
                simulate();
                Line pass = log.pass(frame).put("confirmed", frame);
                if (frame % TICK_RATE == 0) {
                    pass.key("hash").hex(checksum());
                }
                pass.object("inputs").put("0", buttons[0]).put("1", buttons[1]).write();
            }
        }
    }

    public static void main(String[] arguments) throws IOException {
        Duel game = new Duel();
        // Returns unless Rollscope started the game.
        game.driver().run();
        game.soundOn = !List.of(arguments).contains("--mute");
        game.play(arguments.length > 0 ? arguments[0] : "ann");
    }
}
