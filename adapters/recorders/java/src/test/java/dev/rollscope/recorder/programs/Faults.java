package dev.rollscope.recorder.programs;

import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import dev.rollscope.recorder.ReplayDriver;
import dev.rollscope.recorder.ScriptJson;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A game with a choice of faults, for the tests of {@code rollscope replay}: Faults FAULT BUILD SCRATCH [PEER]. Each
 * language has the same. Every fault strikes at one frame, on the line that has its name. The one of a setting is in
 * {@link Duel}.
 */
public final class Faults {
    private static final int STRIKE = 130;
    private static final int LATE = STRIKE + 3000;
    private static final int JOIN = 90;

    // The hash leaves out BANK, and a joiner is not sent CHARGE.
    private static final int RNG = 0;
    private static final int X = 1;
    private static final int HP = 2;
    private static final int BANK = 3;
    private static final int CHARGE = 4;

    private final int[] buttons = new int[2];
    private final String fault;
    private final boolean newBuild;
    private final String scratch;
    private int[] world = new int[5];
    private int combo;
    private int runs = -1;
    private boolean isBob;
    private Recorder log;

    private Faults(String fault, boolean newBuild, String scratch) {
        this.scratch = scratch;
        this.fault = fault;
        this.newBuild = newBuild;
    }

    /** Stands in for uninitialised memory: how many runs came before this one. */
    private int garbage() throws IOException {
        for (int next = 0; runs < 0; next++) {
            runs = new File(scratch, "run-" + next).createNewFile() ? next : -1;
        }
        return runs;
    }

    private void simulate(long frame) throws IOException {
        world[RNG] = log.trace((world[RNG] * 75 + 74) % 65537);
        world[X] += log.trace(buttons[0] - buttons[1]); // "inputs"
        world[CHARGE] = frame == 20 ? 7 : world[CHARGE];
        world[HP] += frame == LATE ? world[BANK] : 0;
        switch (frame == STRIKE ? fault : "") {
            case "build" -> world[HP] -= log.trace(newBuild ? 2 : 1);
            case "late" -> world[BANK] += log.trace(newBuild ? 2 : 1);
            case "player" -> world[HP] -= isBob ? log.trace(1) : 0;
            case "rollbacks" -> world[HP] -= log.trace(++combo);
            case "join" -> world[HP] -= log.trace(world[CHARGE]);
            case "chance" -> world[HP] -= log.trace(garbage());
            case "sometimes" -> world[HP] -= garbage() % 4 == 1 ? log.trace(1) : 0;
            default -> {}
        }
    }

    private void logHash(Line line) {
        line.key("hash").hex((world[RNG] * 31 + world[X]) * 31 + world[HP]);
    }

    private void logState(Line line) {
        line.object("state").put("rng", world[RNG]).put("x", world[X]);
        line.put("hp", world[HP]).put("bank", world[BANK]);
    }

    private void takeInput(String player, ScriptJson value) {
        if (!player.equals("0") && !player.equals("1")) {
            throw new IllegalArgumentException("no such player");
        }
        buttons[Integer.parseInt(player)] = value.get("button").asInt();
    }

    private void exportTo(DataOutputStream out) throws IOException {
        for (int field = 0; field < CHARGE; field++) {
            out.writeInt(world[field]);
        }
    }

    private void importFrom(DataInputStream in) throws IOException {
        for (int field = 0; field < CHARGE; field++) {
            world[field] = in.readInt();
        }
    }

    private ReplayDriver driver() {
        int[][] slots = new int[256][];
        return new ReplayDriver()
                .start((driven, peer, players, meta) -> {
                    log = driven;
                    isBob = players.has("1");
                })
                .input(this::takeInput)
                .step(this::simulate)
                .hash(this::logHash)
                .state(this::logState)
                .rollback(slot -> slots[slot] = world.clone(), slot -> world = slots[slot].clone())
                .join(this::exportTo, this::importFrom)
                .header(line -> line.array("rng").value("rng"));
    }

    private void play(int frame) throws IOException {
        String bobsFault = isBob && frame == STRIKE ? fault : "";
        buttons[0] = frame / 7 % 3 + (bobsFault.equals("inputs") ? 1 : 0);
        buttons[1] = frame / 11 % 3;
        if (bobsFault.equals("rollbacks")) {
            // A rollback, which the log does not show.
            int[] saved = world.clone();
            simulate(frame);
            world = saved;
        }
        simulate(frame);
        world[HP] += bobsFault.equals("cheat") ? 50 : 0;
        if (isBob && fault.equals("join") && frame <= JOIN) {
            world[CHARGE] = 0;
            if (frame == JOIN) {
                log.restore(frame).put("source", "server").write();
            }
            return;
        }
        Line pass = log.pass(frame).put("confirmed", frame);
        if (frame % 60 == 0) {
            logHash(pass);
        }
        pass.object("inputs").object("0").put("button", buttons[0]).end();
        pass.object("1").put("button", buttons[1]).write();
    }

    public static void main(String[] arguments) throws IOException {
        Faults game = new Faults(arguments[0], arguments[1].equals("new"), arguments[2]);
        game.driver().run();
        game.isBob = arguments[3].equals("bob");
        try (Recorder log = Recorder.create(Path.of("logs", arguments[3] + ".jsonl"))) {
            game.log = log;
            log.header("faults", arguments[3])
                    .array("players")
                    .value(game.isBob ? 1 : 0)
                    .write();
            for (int frame = 0; frame <= (game.fault.equals("late") ? LATE : STRIKE) + 60; frame++) {
                game.play(frame);
            }
        }
    }
}
