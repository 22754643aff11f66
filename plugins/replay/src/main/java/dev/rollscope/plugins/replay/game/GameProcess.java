package dev.rollscope.plugins.replay.game;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.session.output.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One running copy of the game, with the processes that it starts. Closing it ends them all. */
public final class GameProcess implements AutoCloseable {
    private static final Duration MAX_SILENCE = Duration.ofSeconds(60);
    private static final long MAX_OUTPUT_MB = 256;
    private static final long MAX_LOG_MB = 4_096;
    private static final long POLL_MS = 100;
    private static final Set<GameProcess> RUNNING = ConcurrentHashMap.newKeySet();

    static {
        TemporaryFolder.beforeExit(() -> RUNNING.forEach(GameProcess::close));
    }

    private final Process process;
    private final OutputTail output;
    /** Apart from the output, which a C program may flush after its last error. */
    private final OutputTail errors;
    /** Noted while the game runs, because a child cannot be found once its parent has gone. */
    private final Set<ProcessHandle> children = ConcurrentHashMap.newKeySet();

    /** The game's output pipes, as Linux names them. Empty elsewhere. */
    private final Set<String> pipes;

    public GameProcess(ProcessBuilder builder) throws IOException {
        process = builder.start();
        // Inherited output is shared with Rollscope and with whatever started it, so it marks nothing as the game's.
        boolean ownOutput = builder.redirectOutput().equals(ProcessBuilder.Redirect.PIPE)
                && builder.redirectError().equals(ProcessBuilder.Redirect.PIPE);
        pipes = ownOutput ? outputPipesOf(process.toHandle()) : Set.of();
        RUNNING.add(this);
        process.getOutputStream().close();
        output = new OutputTail(process.getInputStream());
        errors = new OutputTail(process.getErrorStream());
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
        output.awaitEnd(POLL_MS);
        errors.awaitEnd(POLL_MS);
        if (flooded()) {
            return Optional.of("flooded its output with more than " + MAX_OUTPUT_MB + " MB and was stopped");
        }
        return process.exitValue() == 0 ? Optional.empty() : Optional.of(describeExit(process.exitValue()));
    }

    /** Waits without any limit, also for the debugger that a launcher leaves running. Returns the exit code. */
    public int awaitExit() throws InterruptedException {
        while (process.isAlive() || children.stream().anyMatch(ProcessHandle::isAlive)) {
            process.descendants().forEach(children::add);
            Thread.sleep(POLL_MS);
        }
        return process.exitValue();
    }

    /** A child whose parent left between two polls is known by the game's output, which it has inherited. */
    private void noteOrphans() {
        if (!pipes.isEmpty()) {
            ProcessHandle.allProcesses()
                    .filter(other -> !Collections.disjoint(pipes, outputPipesOf(other)))
                    .forEach(children::add);
        }
    }

    private static Set<String> outputPipesOf(ProcessHandle process) {
        Set<String> pipes = new HashSet<>();
        for (String descriptor : List.of("1", "2")) {
            try {
                pipes.add(Files.readSymbolicLink(Path.of("/proc", Long.toString(process.pid()), "fd", descriptor))
                        .toString());
            } catch (IOException _) {
                // It has ended, it is another user's, or this is not Linux.
            }
        }
        // A file or a terminal may be shared with processes that are not the game's.
        pipes.removeIf(target -> !target.startsWith("pipe:"));
        return pipes;
    }

    private boolean flooded() {
        return output.size() + errors.size() > MAX_OUTPUT_MB << 20;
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
        List<String> errorLines = errors.lastLines(12);
        return Stream.concat(output.lastLines(errorLines.isEmpty() ? 12 : 4).stream(), errorLines.stream())
                .toList();
    }

    @Override
    public void close() {
        process.descendants().forEach(children::add);
        process.toHandle().destroyForcibly();
        noteOrphans();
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
