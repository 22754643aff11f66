package dev.rollscope.plugins.replay.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Drains one of a game's output streams, so that the game never blocks on it, and keeps the end. */
final class OutputTail {
    private static final int KEPT_BYTES = 4_096;
    private static final int SHOWN_COLUMNS = 200;

    private final byte[] tail = new byte[KEPT_BYTES];
    private final Thread reader;
    private long size;

    OutputTail(InputStream stream) {
        reader = Thread.ofPlatform().daemon().name("rollscope-game-output").start(() -> drain(stream));
    }

    private void drain(InputStream stream) {
        byte[] chunk = new byte[1 << 16];
        try (stream) {
            for (int count; (count = stream.read(chunk)) >= 0; ) {
                keep(chunk, count);
            }
        } catch (IOException _) {
            // The game was stopped.
        }
    }

    private synchronized void keep(byte[] chunk, int count) {
        int kept = Math.min(count, KEPT_BYTES);
        System.arraycopy(tail, kept, tail, 0, KEPT_BYTES - kept);
        System.arraycopy(chunk, count - kept, tail, KEPT_BYTES - kept, kept);
        size += count;
    }

    void awaitEnd(long millis) throws InterruptedException {
        reader.join(millis);
    }

    synchronized long size() {
        return size;
    }

    synchronized List<String> lastLines(int limit) {
        int count = (int) Math.min(KEPT_BYTES, size);
        List<String> lines = new String(tail, KEPT_BYTES - count, count, UTF_8)
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> line.replace("\t", "    "))
                .map(line -> line.length() > SHOWN_COLUMNS ? line.substring(0, SHOWN_COLUMNS) + "…" : line)
                .toList();
        return lines.subList(Math.max(0, lines.size() - limit), lines.size());
    }
}
