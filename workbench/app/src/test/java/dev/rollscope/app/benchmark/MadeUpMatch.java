package dev.rollscope.app.benchmark;

import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;

/** Writes a large match with a full state on every pass: FOLDER PEERS FRAMES UNITS DESYNC_FRAME. */
public final class MadeUpMatch {
    private static final int LAG = 5;

    private final int peer;
    private final int units;
    private final int desyncFrame;

    private MadeUpMatch(int peer, int units, int desyncFrame) {
        this.peer = peer;
        this.units = units;
        this.desyncFrame = desyncFrame;
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        int[] numbers = Stream.of(arguments).skip(1).mapToInt(Integer::parseInt).toArray();
        for (int peer = 0; peer < numbers[0]; peer++) {
            try (Recorder log = Recorder.queued(
                    Files.newOutputStream(folder.resolve("peer" + peer + ".jsonl")), Recorder.WhenFull.WAIT, 1 << 22)) {
                new MadeUpMatch(peer, numbers[2], numbers[3]).play(log, numbers[1]);
            }
        }
    }

    private void play(Recorder log, int frames) {
        log.header("made-up", "peer" + peer)
                .put("tickRate", 60)
                .put("ringSize", 20)
                .array("local")
                .value("_camera")
                .write();
        Random network = new Random(peer);
        for (int frame = 0; frame < frames; frame++) {
            int depth = frame > LAG && network.nextInt(12) == 0 ? 1 + network.nextInt(LAG) : 0;
            for (int run = frame - depth; run <= frame; run++) {
                pass(log, run, frame, depth);
            }
        }
    }

    private void pass(Recorder log, int frame, int head, int depth) {
        boolean wrong = peer == 1 && frame >= desyncFrame;
        Line line = log.pass(frame)
                .put("t", head * 16.67 + 0.1 * (frame - head + depth))
                .put("us", 400 + frame % 90)
                .put("confirmed", head - LAG);
        line.object("inputs")
                .put("0", frame / 17 % 9)
                .put("1", frame / 23 % 9)
                .end()
                .array("predicted")
                .end();
        line.key("hash").hex(Integer.toUnsignedLong(frame * 0x9E3779B1 + (wrong ? 1 : 0)));
        line.object("state").array("units");
        for (int unit = 0; unit < units; unit++) {
            double x = 50 + 40 * Math.sin(unit + frame / 97.0);
            line.object()
                    .put("id", 100 + unit)
                    .put("x", wrong && unit == 0 ? Math.nextUp(x) : x)
                    .put("y", 50 + 40 * Math.cos(unit + frame / 131.0));
            line.put("hp", 100 - (frame + unit) / 60 % 100).put("alive", true).end();
        }
        line.end()
                .put("rng", frame * 48271L)
                .put("_camera", 1000 * peer + frame)
                .write();
    }
}
