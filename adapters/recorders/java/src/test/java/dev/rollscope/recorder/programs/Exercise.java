package dev.rollscope.recorder.programs;

import com.sun.management.ThreadMXBean;
import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import dev.rollscope.recorder.ReplayDriver;
import dev.rollscope.recorder.ScriptJson;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

/** Drives the recorder for the tests and the benchmark: Exercise MODE FILE. Each language has the same modes. */
public final class Exercise {
    private static final int WARM_UP = 2000;
    private static final int TIMED = 1500;
    private static final int CALLS = 1000;

    private final Recorder log;
    private long seed = 88172645463325252L;

    private Exercise(Recorder log) {
        this.log = log;
    }

    private long next() {
        seed ^= seed << 13;
        seed ^= seed >>> 7;
        seed ^= seed << 17;
        return seed;
    }

    private void conform() {
        log.header("conformance", "java").key("meta").json("{\"build\":\n7}").write();
        for (int frame = 0; frame < 100; frame++) {
            Line line = log.pass(frame)
                    .object("state")
                    .put("least", Long.MIN_VALUE)
                    .key("most")
                    .json(Long.toUnsignedString(-1));
            line.key("hex").hex(next()).put("a \"key\"\n", "back\\slash \t 悟 🎮");
            line.key("bytes").base64(new byte[] {9, 0, -2, 127, -128, 1}, 1, frame % 6);
            line.put("even", frame % 2 == 0).key("nothing").nothing();
            line.array("numbers").value(-0.0).value(Double.NEGATIVE_INFINITY).value(Float.NaN);
            for (int at = 0; at < 200; at++) {
                long bits = next();
                int half = (int) (bits >>> (at % 2 == 1 ? 32 : 44)) << (at % 8 == 0 ? 23 : 0);
                line.value(Double.longBitsToDouble(bits)).value(Float.intBitsToFloat(half));
                line.value((double) Long.remainderUnsigned(bits, 100000) / 100)
                        .value((float) Long.remainderUnsigned(bits, 400000000) / 4);
            }
            line.write();
        }
        log.input(99, "0").put("value", 3).write();
        log.packet(true, "server", 40).write();
        log.sync(99, "set", "score").put("value", 1).write();
        log.metric().object("values").put("rttMs", 41.5).write();
        Line widths = log.mark("stall").array("data");
        widths.hex((byte) -2).hex((short) -2).hex(-2).hex(0xfffffffeL).hex(-2L);
        widths.value(0xfffffffeL).value(true).value(null).json(null).write();
    }

    private void fly() {
        log.fly(4, 10);
        for (int frame = 0; frame < 25; frame++) {
            for (int pass = 1; pass <= 2; pass++) {
                log.pass(frame).write();
                log.hold(frame).object("state").put("run", pass).write();
                log.confirm(frame + pass - 2L);
            }
        }
        log.reportDesync();
    }

    private void trace() {
        log.trace(1);
        log.pass(0).write();
        log.traceCalls(true);
        log.pass(1).write();
        log.trace(2);
        log.restore(1).write();
        int first = log.trace(-3); // first site
        log.mark("between").write();
        Line open = log.pass(2);
        open.put("us", log.trace(0.25f) + log.trace(-1.5) + log.trace(1L << 40) + first)
                .write();
        for (int frame = 3; frame <= 5; frame++) {
            for (int call = 0; call < 70000; call++) {
                log.traceAt("loop", frame == 5 && call == 69000 ? 8 : 7);
            }
            log.pass(frame).write();
        }
        log.fly(2, 1000);
        for (int frame = 6; frame <= 9; frame++) {
            log.pass(log.trace(frame)).write();
            log.hold(frame).object("state").write();
        }
        log.traceAt("fx/smoke.c:4", 0);
        log.traceAt("ai.c:5", 0);
        log.pass(10).write();
        log.hold(10).object("state").write();
        log.reportCrash();
    }

    /** The oldest unit leaves and a new one comes on every third frame, and a tenth move. Later states are blobs. */
    private static Line historyState(Line line, int frame, byte[] bytes) {
        bytes[frame * 37 % 3000] = (byte) frame;
        if (frame >= 300) {
            return line.key("blob").base64(bytes, 0, bytes.length - frame / 50);
        }
        line.object("state").array("units");
        for (int id = frame / 3; id < frame / 3 + 60; id++) {
            line.object().put("id", id).put("x", (id % 10 == 0 ? frame + id : id) * 0.137f);
            line.put("name", (id + frame) % 97 == 0 ? "\"悟\",\\" : "\"悠\",\\");
            line.put("seed", id * 7919L).end();
        }
        return line;
    }

    /** It rolls back on every tenth frame. Frame 200 is begun twice, which leaves a gap. */
    private void history() {
        byte[] bytes = new byte[3000];
        for (int frame = 0; frame < 400; frame++) {
            if (frame % 10 == 9) {
                historyState(log.pass(frame), frame + 5, bytes).write();
                historyState(log.restore(frame - 1L), frame - 1, bytes).write();
            }
            if (frame == 200) {
                log.pass(frame);
            }
            historyState(log.pass(frame).put("confirmed", frame), frame, bytes).write();
        }
    }

    /** A driver whose state is its last input, as ScriptJson sees it. It also logs a pass, as a game's tick might. */
    private static final class Echo {
        private Recorder driven;
        private ScriptJson input;

        void run() {
            new ReplayDriver()
                    .start(this::start)
                    .input((player, value) -> input = value)
                    .step(frame -> driven.pass(driven.trace(frame)).write())
                    .hash(line -> line.put("hash", 1))
                    .state(this::state)
                    .run();
        }

        private void start(Recorder log, String peer, ScriptJson players, ScriptJson meta) {
            driven = log;
            if (!players.has(peer) || players.has("an") || !meta.get("on").asBoolean()) {
                throw new IllegalArgumentException("misread");
            }
        }

        private void state(Line line) {
            line.object("state").put("long", input.get("long").asLong());
            line.put("float", input.get("stick").get(0).asFloat());
            line.put("double", input.get("stick").get(1).asDouble());
            line.put("bool", input.get("keys").get("a \"b\"").asBoolean());
            line.put("string", input.get("chat").asString());
            line.put("exists", input.get("chat").exists());
        }
    }

    private void flood(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            log.pass(frame).key("hash").hex(frame).write();
        }
    }

    /** The state stands between the hash and the inputs, and holds what could be taken for the end of a field. */
    private void heavy(int frames, int bytes) {
        byte[] zeros = new byte[bytes];
        for (int frame = 0; frame < frames; frame++) {
            Line line = log.pass(frame).put("confirmed", frame).key("hash").hex(frame);
            line.object(frame % 2 == 1 ? "patch" : "state").key("name").json("\"\\\"},\\\\\"");
            line.key("map").base64(zeros, 0, bytes).end();
            line.object("inputs").put("state", frame).write();
        }
        log.snapshot(0).key("blob").base64(zeros, 0, bytes).write();
    }

    private void measureTrace(boolean on, boolean named) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] nanos = new long[TIMED];
        long allocated = 0;
        log.traceCalls(on);
        for (int frame = -WARM_UP; frame < TIMED; frame++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            long start = System.nanoTime();
            for (int call = 0; call < CALLS; call++) {
                seed = 31 * seed + (named ? log.traceAt("Exercise.java:1", call) : log.trace(call));
            }
            log.pass(frame).write();
            if (frame >= 0) {
                nanos[frame] = System.nanoTime() - start;
                allocated += threads.getCurrentThreadAllocatedBytes() - before;
            }
        }
        Arrays.sort(nanos);
        System.out.printf(
                "Java, a traced call, %s: %.1f ns, %d bytes allocated a call%n",
                named ? "on with a named site" : on ? "on" : "off",
                nanos[TIMED / 2] / (double) CALLS,
                allocated / TIMED / CALLS);
    }

    private void measure(boolean blob, int moving) throws InterruptedException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] nanos = new long[TIMED];
        byte[] bytes = new byte[16384];
        long allocated = 0;
        for (int frame = -WARM_UP; frame < TIMED; frame++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            long start = System.nanoTime();
            Line line = log.pass(frame);
            (blob ? line.key("blob").base64(bytes, 0, bytes.length) : units(line, frame, moving)).write();
            if (frame >= 0) {
                nanos[frame] = System.nanoTime() - start;
                allocated += threads.getCurrentThreadAllocatedBytes() - before;
            }
            Thread.sleep(1);
        }
        Arrays.sort(nanos);
        System.out.printf(
                "Java, %s: median %d us, 99th percentile %d us, %d bytes allocated%n",
                blob ? "16 kB blob" : "1,000 attributes",
                nanos[TIMED / 2] / 1000,
                nanos[TIMED * 99 / 100] / 1000,
                allocated);
    }

    /** One unit in {@code moving} moves. */
    private static Line units(Line line, int frame, int moving) {
        line.object("state").array("units");
        for (int unit = 0; unit < 200; unit++) {
            int moved = unit % moving == 0 ? frame : 700;
            line.object().put("id", unit).put("x", (moved + unit) * 0.137f).put("y", (moved - unit) * 1.71f);
            line.put("hp", 1000 - unit).put("alive", unit % 7 > 0).end();
        }
        return line;
    }

    private static Recorder open(String mode, FileOutputStream file) {
        return switch (mode) {
            case "flood", "oversize" -> Recorder.queued(file, Recorder.WhenFull.DROP, 1024);
            case "measure-queued" -> Recorder.queued(file, Recorder.WhenFull.DROP, Recorder.DEFAULT_QUEUE_BYTES);
            default -> new Recorder(file, Recorder.WhenFull.DROP, 1 << 20);
        };
    }

    public static void main(String[] arguments) throws InterruptedException {
        new Echo().run();
        try (Recorder log = open(arguments[0], new FileOutputStream(arguments[1]))) {
            Exercise exercise = new Exercise(log);
            if (arguments[0].contains("deltas")) {
                log.useDeltas();
            }
            switch (arguments[0]) {
                case "trace" -> exercise.trace();
                case "history", "history-deltas" -> exercise.history();
                case "measure-trace" -> {
                    exercise.measureTrace(false, false);
                    exercise.measureTrace(true, false);
                    exercise.measureTrace(true, true);
                }
                case "conform" -> exercise.conform();
                case "fly" -> exercise.fly();
                case "flood" -> exercise.flood(20000);
                case "oversize" -> exercise.heavy(2, 3000);
                case "huge" -> exercise.heavy(2, 25 << 20);
                case "stall" -> {
                    exercise.heavy(2000, 3000);
                    log.reportDesync();
                    System.err.println("played");
                }
                default -> {
                    exercise.measure(false, arguments[0].contains("deltas") ? 10 : 1);
                    exercise.measure(true, 1);
                }
            }
        } catch (IOException e) {
            System.exit(3);
        }
    }
}
