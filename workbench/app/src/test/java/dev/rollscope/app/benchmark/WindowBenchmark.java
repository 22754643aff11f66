package dev.rollscope.app.benchmark;

import static dev.rollscope.app.benchmark.VirtualScreen.millisUntil;

import dev.rollscope.app.benchmark.VirtualScreen.Area;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Times the real window by its pixels and its pulses: SCRATCH, then `launch MATCH`, `pin MATCH` or `drag MATCH`. */
public final class WindowBenchmark implements AutoCloseable {
    private static final int RUNS = 5;
    private static final int AGREES = 0x2b8a45;
    private static final int DIFFERS = 0xf85149;
    private static final int SECOND_PEER = 0xd2a8ff;
    private static final Area VERDICT = new Area(20, 45, 1500, 105);
    private static final Area STRIPS = new Area(530, 140, 1560, 245);
    private static final Area TRACE = new Area(530, 490, 1500, 595);
    private static final Pattern PULSE = Pattern.compile("\\d+ms:(\\d+)ms]");

    private final VirtualScreen screen;
    private final Path log;
    private final long started;
    private final Process window;

    private WindowBenchmark(VirtualScreen screen, Path scratch, String match, String options) throws Exception {
        this.screen = screen;
        millisUntil(System.nanoTime(), () -> screen.pattern(STRIPS, AGREES) == 0);
        log = scratch.resolve("window.log");
        ProcessBuilder program = screen.program(List.of("./rollscope", match, "--size", "1600x1000"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // No workspace of an earlier run.
        program.environment()
                .put(
                        "XDG_CONFIG_HOME",
                        Files.createTempDirectory(scratch, "config").toString());
        program.environment().merge("ROLLSCOPE_OPTS", options, (given, own) -> given + " " + own);
        started = System.nanoTime();
        window = program.start();
    }

    public static void main(String[] arguments) throws Exception {
        Path scratch = Path.of(arguments[0]);
        try (VirtualScreen screen = new VirtualScreen(scratch)) {
            for (int at = 1; at < arguments.length; at += 2) {
                String match = arguments[at + 1];
                System.out.println(arguments[at] + " " + match);
                switch (arguments[at]) {
                    case "launch" -> launch(screen, scratch, match);
                    case "pin" -> pin(screen, scratch, match);
                    default -> drag(screen, scratch, match);
                }
            }
        }
    }

    private static void launch(VirtualScreen screen, Path scratch, String match) throws Exception {
        List<Long> timeline = new ArrayList<>();
        List<Long> verdict = new ArrayList<>();
        // The first run may have to make the JVM's cache.
        for (int run = 0; run <= RUNS; run++) {
            try (WindowBenchmark window = new WindowBenchmark(screen, scratch, match, "")) {
                timeline.add(window.until(STRIPS, AGREES));
                verdict.add(window.until(VERDICT, DIFFERS));
            }
        }
        print("ms to a timeline", timeline.subList(1, timeline.size()));
        print("ms to the verdict", verdict.subList(1, verdict.size()));
    }

    /** Clicks the fields of the first entity in turn, each time with the whole of the last one still being read. */
    private static void pin(VirtualScreen screen, Path scratch, String match) throws Exception {
        try (WindowBenchmark window = new WindowBenchmark(screen, scratch, match, "")) {
            window.until(VERDICT, DIFFERS);
            window.until(TRACE, SECOND_PEER);
            Thread.sleep(2_000);
            List<Long> times = new ArrayList<>();
            for (int run = 0; run < 2 * RUNS; run++) {
                long before = screen.pattern(TRACE, SECOND_PEER);
                screen.act("mousemove 120 " + (run % 2 == 0 ? 303 : 281) + " mousedown 1 mouseup 1");
                times.add(millisUntil(System.nanoTime(), () -> {
                    long now = screen.pattern(TRACE, SECOND_PEER);
                    return now != 0 && now != before;
                }));
                Thread.sleep(600);
            }
            print("ms to the trace", times);
        }
    }

    private static void drag(VirtualScreen screen, Path scratch, String match) throws Exception {
        StringBuilder sweep = new StringBuilder();
        for (int step = 0; step < 320; step++) {
            sweep.append("mousemove " + (600 + 6 * Math.abs(160 - step)) + " 300 sleep 0.016 ");
        }
        String scrub = "mousemove 1560 300 mousedown 1 " + sweep + "mouseup 1";
        String wheel = " click --repeat 40 --delay 30 ";
        String zoom = "mousemove 900 300 keydown ctrl" + (wheel + 5 + wheel + 4).repeat(2) + " keyup ctrl";
        String pan = "keydown shift" + (wheel + 4 + wheel + 5).repeat(2) + " keyup shift";
        String zoomOut = "keydown ctrl click --repeat 25 --delay 30 5 keyup ctrl";
        try (WindowBenchmark window = new WindowBenchmark(screen, scratch, match, "-Djavafx.pulseLogger=true")) {
            print("ms to a timeline", List.of(window.until(STRIPS, AGREES)));
            print("ms to the verdict", List.of(window.until(VERDICT, DIFFERS)));
            window.awaitRest();
            for (String round : List.of("at first", "again")) {
                window.pulses("scrub, " + round, scrub);
                window.pulses("zoom, " + round, zoom);
                screen.act(zoomOut);
                window.pulses("pan, " + round, pan);
            }
        }
    }

    private long until(Area area, int rgb) throws InterruptedException {
        return millisUntil(started, () -> screen.pattern(area, rgb) != 0);
    }

    private void awaitRest() throws InterruptedException {
        long before;
        do {
            before = processorMillis();
            Thread.sleep(2_000);
        } while (processorMillis() - before > 100);
    }

    private long processorMillis() {
        // Large logs are read in a second JVM.
        return window.children()
                .findFirst()
                .orElse(window.toHandle())
                .info()
                .totalCpuDuration()
                .orElseThrow()
                .toMillis();
    }

    private void pulses(String name, String script) throws IOException, InterruptedException {
        int known = Files.readString(log).length();
        screen.act(script);
        print(
                "ms a pulse to " + name,
                PULSE.matcher(Files.readString(log).substring(known))
                        .results()
                        .map(pulse -> Long.parseLong(pulse.group(1)))
                        .toList());
    }

    private static void print(String name, List<Long> values) {
        List<Long> sorted = values.stream().sorted().toList();
        System.out.printf(
                "  %-36s median %5d, 99th percentile %5d, of %d%n",
                name, sorted.get(sorted.size() / 2), sorted.get(sorted.size() * 99 / 100), sorted.size());
    }

    @Override
    public void close() {
        window.destroy();
        window.onExit().join();
    }
}
