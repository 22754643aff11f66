package dev.rollscope.recorder.programs;

import static dev.rollscope.recorder.Recorder.DEFAULT_QUEUE_BYTES;

import dev.rollscope.recorder.Recorder;
import dev.rollscope.recorder.Recorder.WhenFull;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A game in flight mode that ends badly, for the tests: Crash OPENING ENDING FILE. Each language has the same words. */
public final class Crash {
    private static final int FRAMES = 50;
    private static final int HELD = 8;

    private Crash() {}

    private static void play(Recorder log, int from, int to) {
        for (int frame = from; frame < to; frame++) {
            log.pass(frame).put("confirmed", frame).key("hash").hex(frame).write();
            log.hold(frame).object("state").put("x", frame).write();
        }
    }

    private static int fault() {
        throw new IllegalStateException("The game's bug.");
    }

    private static Recorder open(String opening, Path file) throws IOException {
        return switch (opening) {
            case "create" -> Recorder.create(file);
            case "queued" -> Recorder.queued(Files.newOutputStream(file), WhenFull.DROP, DEFAULT_QUEUE_BYTES);
            case "wait" -> new Recorder(Files.newOutputStream(file), WhenFull.WAIT, DEFAULT_QUEUE_BYTES);
            default -> new Recorder(new FileOutputStream(file.toFile()), WhenFull.DROP, DEFAULT_QUEUE_BYTES);
        };
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Thread.setDefaultUncaughtExceptionHandler((thread, cause) -> System.out.println("handled: " + cause));
        Recorder log = open(arguments[0], Path.of(arguments[2]));
        if (log.path() != null) {
            System.out.println(log.path());
        }
        log.fly(HELD, 1_000_000);
        play(log, 1, FRAMES);

        switch (arguments[1]) {
            case "desync" -> {
                log.reportDesync();
                Runtime.getRuntime().halt(1);
            }
            case "abort" -> Runtime.getRuntime().halt(1);
            case "exit" -> System.exit(1);
            case "hang" -> {
                System.out.println("hanging");
                Thread.sleep(Long.MAX_VALUE);
            }
            case "thread" -> {
                Thread game = new Thread(() -> play(log, FRAMES, 1_000_000));
                game.setDaemon(true);
                game.start();
                Thread.sleep(5);
                fault();
            }
            case "unwind" -> {
                try (log) {
                    log.pass(FRAMES).object("state").put("x", fault()).write();
                }
            }
            default -> log.pass(FRAMES).object("state").put("x", fault()).write();
        }
    }
}
