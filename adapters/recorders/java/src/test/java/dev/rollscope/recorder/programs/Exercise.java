package dev.rollscope.recorder.programs;

import com.sun.management.ThreadMXBean;
import dev.rollscope.recorder.Line;
import dev.rollscope.recorder.Recorder;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;

/** Drives the recorder for the tests and the benchmark: Exercise MODE FILE. Each language has the same modes. */
public final class Exercise {
    private static final int WARM_UP = 2000;
    private static final int TIMED = 1500;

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

    private void measure(boolean blob) throws InterruptedException {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] nanos = new long[TIMED];
        byte[] bytes = new byte[16384];
        long allocated = 0;
        for (int frame = -WARM_UP; frame < TIMED; frame++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            long start = System.nanoTime();
            Line line = log.pass(frame);
            (blob ? line.key("blob").base64(bytes, 0, bytes.length) : units(line, frame)).write();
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

    private static Line units(Line line, int frame) {
        line.object("state").array("units");
        for (int unit = 0; unit < 200; unit++) {
            line.object().put("id", unit).put("x", (frame + unit) * 0.137f).put("y", (frame - unit) * 1.71f);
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
        try (Recorder log = open(arguments[0], new FileOutputStream(arguments[1]))) {
            Exercise exercise = new Exercise(log);
            switch (arguments[0]) {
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
                    exercise.measure(false);
                    exercise.measure(true);
                }
            }
        } catch (IOException e) {
            System.exit(3);
        }
    }
}
