package dev.rollscope.app.benchmark;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** An X server of its own, with the pixels that a user would see and a mouse. It needs Xvfb and xdotool. */
final class VirtualScreen implements AutoCloseable {
    static final int WIDTH = 1600;
    static final int HEIGHT = 1000;
    private static final long PATIENCE_NANOS = 600_000_000_000L;

    record Area(int left, int top, int right, int bottom) {}

    private final Process server;
    private final String display;
    private final IntBuffer pixels;

    VirtualScreen(Path scratch) throws IOException {
        Path folder = Files.createDirectories(scratch.resolve("screen"));
        server = new ProcessBuilder(
                        "Xvfb",
                        "-displayfd",
                        "1",
                        "-noreset",
                        "-nolisten",
                        "tcp",
                        "-screen",
                        "0",
                        WIDTH + "x" + HEIGHT + "x24",
                        "-fbdir",
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        display = ":" + server.inputReader().readLine();
        try (FileChannel file = FileChannel.open(folder.resolve("Xvfb_screen0"))) {
            long bytes = (long) WIDTH * HEIGHT * Integer.BYTES;
            MappedByteBuffer picture = file.map(FileChannel.MapMode.READ_ONLY, file.size() - bytes, bytes);
            pixels = picture.order(ByteOrder.nativeOrder()).asIntBuffer();
        }
    }

    ProcessBuilder program(List<String> command) {
        ProcessBuilder program = new ProcessBuilder(command);
        program.environment().put("DISPLAY", display);
        return program;
    }

    /** Commands of xdotool. */
    void act(String script) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("xdotool"));
        command.addAll(List.of(script.split(" ", -1)));
        program(command).inheritIO().start().waitFor();
    }

    /** Where the area has this colour, as one number; 0 if nowhere. Looking at few columns leaves the cores free. */
    long pattern(Area area, int rgb) {
        long pattern = 0;
        for (int y = area.top; y < area.bottom; y++) {
            for (int x = area.left; x < area.right; x += 37) {
                if ((pixels.get(y * WIDTH + x) & 0xFFFFFF) == rgb) {
                    pattern = pattern * 31 + (long) y * WIDTH + x;
                }
            }
        }
        return pattern;
    }

    /** Waits for something to show, and returns the milliseconds since {@code startNanos}. */
    static long millisUntil(long startNanos, BooleanSupplier shows) throws InterruptedException {
        while (!shows.getAsBoolean()) {
            if (System.nanoTime() - startNanos > PATIENCE_NANOS) {
                throw new IllegalStateException("It never showed.");
            }
            Thread.sleep(4);
        }
        return (System.nanoTime() - startNanos) / 1_000_000;
    }

    @Override
    public void close() {
        server.destroy();
    }
}
