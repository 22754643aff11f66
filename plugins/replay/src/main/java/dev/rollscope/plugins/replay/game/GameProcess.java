package dev.rollscope.plugins.replay.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.session.output.TemporaryFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** One running copy of the game, with the processes that it starts. Closing it ends them all. */
final class GameProcess implements AutoCloseable {
    private static final Duration MAX_SILENCE = Duration.ofSeconds(60);
    private static final long MAX_OUTPUT_MB = 256;
    private static final long MAX_LOG_MB = 4_096;
    private static final int KEPT_BYTES = 4_096;
    private static final int SHOWN_LINES = 12;
    private static final int SHOWN_COLUMNS = 200;
    private static final long POLL_MS = 100;
    private static final Set<GameProcess> RUNNING = ConcurrentHashMap.newKeySet();

    static {
        TemporaryFolder.beforeExit(() -> RUNNING.forEach(GameProcess::close));
    }

    private final Process process;
    private final Thread reader;
    /** Noted while the game runs, because a child cannot be found once its parent has gone. */
    private final Set<ProcessHandle> children = ConcurrentHashMap.newKeySet();

    private final byte[] tail = new byte[KEPT_BYTES];
    private final AtomicLong outputBytes = new AtomicLong();

    GameProcess(ProcessBuilder builder) throws IOException {
        process = builder.redirectErrorStream(true).start();
        RUNNING.add(this);
        process.getOutputStream().close();
        reader = Thread.ofPlatform().daemon().name("rollscope-game-output").start(this::readOutput);
    }

    private void readOutput() {
        byte[] chunk = new byte[1 << 16];
        try (InputStream output = process.getInputStream()) {
            for (int count; (count = output.read(chunk)) >= 0; ) {
                int kept = Math.min(count, KEPT_BYTES);
                synchronized (tail) {
                    System.arraycopy(tail, kept, tail, 0, KEPT_BYTES - kept);
                    System.arraycopy(chunk, count - kept, tail, KEPT_BYTES - kept, kept);
                    outputBytes.addAndGet(count);
                }
            }
        } catch (IOException _) {
            // The game was stopped.
        }
    }

    /** Waits for the game to exit, and returns what it did wrong, such as "crashed with exit code 139". */
    Optional<String> await(Path log, Optional<Duration> timeout) throws InterruptedException {
        long started = System.nanoTime();
        long grew = started;
        long logBytes = 0;
        while (!process.waitFor(POLL_MS, TimeUnit.MILLISECONDS) && !flooded()) {
            process.descendants().forEach(children::add);
            long now = System.nanoTime();
            long size = log.toFile().length();
            grew = size > logBytes ? now : grew;
            logBytes = size;
            if (logBytes > MAX_LOG_MB << 20) {
                return Optional.of("flooded its log with more than " + MAX_LOG_MB + " MB and was stopped");
            }
            if (timeout.isPresent() && now - started > timeout.get().toNanos()) {
                return Optional.of("hangs or is too slow: it was stopped at the timeout of "
                        + NumberFormatter.significant(timeout.get().toMillis() / 1000.0, 4) + " s");
            }
            if (timeout.isEmpty() && now - grew > MAX_SILENCE.toNanos()) {
                return Optional.of("seems to hang: it was stopped after writing nothing to its log for "
                        + MAX_SILENCE.toSeconds() + " s (set a timeout to wait longer)");
            }
        }
        // A child that outlives the game keeps the pipe open, so the end of the output is not waited for.
        reader.join(POLL_MS);
        if (flooded()) {
            return Optional.of("flooded its output with more than " + MAX_OUTPUT_MB + " MB and was stopped");
        }
        return process.exitValue() == 0 ? Optional.empty() : Optional.of(describeExit(process.exitValue()));
    }

    private boolean flooded() {
        return outputBytes.get() > MAX_OUTPUT_MB << 20;
    }

    /** POSIX systems report a signal as 128 plus its number. */
    private static String describeExit(int code) {
        String signal = switch (code - 128) {
            case 4 -> "an illegal instruction";
            case 6 -> "an abort";
            case 8 -> "an arithmetic fault";
            case 9 -> "a kill";
            case 11 -> "a segmentation fault";
            default -> null;
        };
        return signal == null
                ? "failed with exit code " + code
                : "crashed with exit code " + code + " (" + signal + ")";
    }

    List<String> lastOutput() {
        synchronized (tail) {
            int count = (int) Math.min(KEPT_BYTES, outputBytes.get());
            List<String> lines = new String(tail, KEPT_BYTES - count, count, UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .map(line -> line.length() > SHOWN_COLUMNS ? line.substring(0, SHOWN_COLUMNS) + "…" : line)
                    .toList();
            return lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size());
        }
    }

    @Override
    public void close() {
        process.descendants().forEach(children::add);
        process.toHandle().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        try {
            // Until it is gone it may still write into the folder that is about to be deleted.
            process.waitFor(5, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        RUNNING.remove(this);
    }
}
