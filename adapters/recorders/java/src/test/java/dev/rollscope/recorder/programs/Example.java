package dev.rollscope.recorder.programs;

import dev.rollscope.recorder.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A lockstep game of two players in flight mode, with a planted bug: one peer's platform fuses a multiplication and an
 * addition. The peers swap hashes, and on a mismatch both log the states that they hold. Its argument is a folder.
 */
public final class Example {
    private static final int TICK_RATE = 20;
    private static final int HASH_LAG = 6;
    private static final float FRICTION = 0.9f;

    private final Recorder log;
    private final boolean fuses;
    private final List<Integer> hashes = new ArrayList<>();
    private float x = 3;
    private int steps;

    private Example(Path folder, String name, boolean fuses) throws IOException {
        this.fuses = fuses;
        log = Recorder.create(folder.resolve(name + ".jsonl"));
        log.header("example", name)
                .put("tickRate", TICK_RATE)
                .put("floatBits", 32)
                .write();
        log.fly(4 * HASH_LAG, 30 * TICK_RATE);
    }

    private void run(int frame) {
        int stick = frame < 700 ? 0 : frame % 5 + 1;
        if (stick > 0) {
            x = fuses ? Math.fma(x, FRICTION, (float) stick) : x * FRICTION + stick;
        }
        steps += stick;
        hashes.add(31 * Float.floatToIntBits(x) + steps);
        log.pass(frame)
                .put("confirmed", frame)
                .put("hash", hashes.get(frame))
                .object("inputs")
                .put("0", stick)
                .write();
        log.hold(frame).object("state").put("x", x).put("steps", steps).write();
        log.confirm(frame);
    }

    public static void main(String[] arguments) throws IOException {
        Example ann = new Example(Path.of(arguments[0]), "ann", false);
        Example bob = new Example(Path.of(arguments[0]), "bob", true);
        for (int frame = 0; frame < 2000; frame++) {
            ann.run(frame);
            bob.run(frame);
            if (frame >= HASH_LAG && !ann.hashes.get(frame - HASH_LAG).equals(bob.hashes.get(frame - HASH_LAG))) {
                ann.log.reportDesync();
                bob.log.reportDesync();
                break;
            }
        }
        ann.log.close();
        bob.log.close();
    }
}
