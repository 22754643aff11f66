package dev.rollscope.plugins.replay.game;

import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.plugins.replay.script.OptionalDriverCommand;
import dev.rollscope.plugins.replay.script.ReplayLoggingPlan;
import dev.rollscope.plugins.replay.script.ReplayRunSetup;
import dev.rollscope.plugins.replay.script.ReplayScript;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Runs the game on scripts, several at a time. The runs' logs can be read until it is closed. */
public final class ReplayGameRunner implements AutoCloseable {
    private final Workbench workbench;
    private final GameLaunchSettings settings;
    private final List<Path> layouts;
    private final List<PathPattern> ignored;
    private final RecordingHeader loggedHeader;
    private final TemporaryFolder folder;
    private final ExecutorService threads;
    private final List<LogSession> sessions = new CopyOnWriteArrayList<>();
    private final Set<GameProcess> running = ConcurrentHashMap.newKeySet();
    private final List<RunFiles> started = new CopyOnWriteArrayList<>();
    private final Map<List<String>, Set<OptionalDriverCommand>> commandsByBuild = new ConcurrentHashMap<>();
    private final Map<Export, Path> snapshots = new ConcurrentHashMap<>();
    private volatile boolean cancelled;

    /** A run to make. It exports a joiner's snapshot after each of the {@code exports} frames. */
    public record Request(String title, ReplayRunSetup setup, ReplayLoggingPlan plan, Set<Long> exports) {}

    /** The files of a run that was started, whether or not it ended well. */
    public record RunFiles(int number, ReplayScript script, ReplayScript.Options options, Path log) {}

    private record Export(ReplayRunSetup donor, long frame) {}

    /** {@code layouts} are the layout files that name the bytes of the game's snapshots. */
    public ReplayGameRunner(
            Workbench workbench,
            GameLaunchSettings settings,
            List<Path> layouts,
            List<PathPattern> ignored,
            RecordingHeader loggedHeader)
            throws UserException {
        this.workbench = workbench;
        this.settings = settings;
        this.layouts = layouts;
        this.ignored = ignored;
        this.loggedHeader = loggedHeader;
        try {
            folder = TemporaryFolder.create("rollscope-replay-");
        } catch (IOException e) {
            throw new UserException("A temporary folder cannot be made", e);
        }
        threads = Executors.newFixedThreadPool(
                settings.jobs(),
                Thread.ofPlatform().daemon().name("rollscope-replay-", 1).factory());
    }

    /** Returns the runs in the order of the requests. The first that fails stops the others. */
    public List<FinishedGameRun> run(List<Request> requests) throws UserException {
        ExecutorCompletionService<FinishedGameRun> finished = new ExecutorCompletionService<>(threads);
        List<Future<FinishedGameRun>> runs = new ArrayList<>();
        for (Request request : requests) {
            RunFiles files = prepare(request);
            runs.add(finished.submit(() -> play(request, files)));
        }
        try {
            for (int count = 0; count < runs.size(); count++) {
                finished.take().get();
            }
            return runs.stream().map(Future::resultNow).toList();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            cancel();
            throw new CancellationException();
        } catch (ExecutionException e) {
            cancel();
            switch (e.getCause()) {
                case UserException failure -> throw failure;
                case RuntimeException failure -> throw failure;
                case Error failure -> throw failure;
                case null, default -> throw new IllegalStateException(e);
            }
        }
    }

    private RunFiles prepare(Request request) {
        checkCancelled();
        int number = started.size() + 1;
        ReplayRunSetup setup = request.setup;
        Map<Long, Path> exports = new HashMap<>();
        for (long frame : request.exports) {
            exports.put(frame, folder.path().resolve("run-" + number + "-frame-" + frame + ".snapshot"));
        }
        ReplayRunSetup.Join join = setup.join();
        RunFiles files = new RunFiles(
                number,
                new ReplayScript(setup, request.plan),
                new ReplayScript.Options(
                        commandsByBuild.getOrDefault(setup.command(), Set.of()),
                        exports,
                        join == null ? null : snapshots.get(new Export(join.donor(), join.frame())),
                        OptionalLong.empty()),
                folder.path().resolve("run-" + number + ".jsonl"));
        started.add(files);
        return files;
    }

    private FinishedGameRun play(Request request, RunFiles files) throws UserException, InterruptedException {
        checkCancelled();
        List<String> command = request.setup.command();
        Path script = writeScript(files.script, files.options);
        Optional<String> fault;
        List<String> output;
        try (GameProcess process = new GameProcess(settings.launch(command, script, files.log))) {
            running.add(process);
            checkCancelled();
            fault = process.await(files.log, settings.timeout());
            output = process.lastOutput();
            running.remove(process);
        } catch (IOException e) {
            throw new UserException("The game cannot be started: " + String.join(" ", command) + "\n" + e.getMessage());
        }
        checkCancelled();
        ReplayLogScriptChecker log = read(files);
        fault = fault.or(log::fault)
                .or(() -> files.options.exports().values().stream().allMatch(Files::exists)
                        ? Optional.empty()
                        : Optional.of("did not write the snapshot that `export` asks for"));
        if (fault.isPresent()) {
            throw new UserException(
                    "The game " + fault.get() + ".\nIt stopped " + log.reached() + ", in run " + files.number
                            + " (" + request.title + ") of: " + String.join(" ", command) + "\n"
                            + (output.isEmpty()
                                    ? "It printed nothing."
                                    : "The end of its output:\n  " + String.join("\n  ", output)));
        }
        commandsByBuild.putIfAbsent(
                command, OptionalDriverCommand.listedIn(log.written().getFirst().header()));
        files.options.exports().forEach((frame, file) -> snapshots.put(new Export(request.setup, frame), file));
        return new FinishedGameRun(files.number, files.script, log.log(loggedHeader));
    }

    private Path writeScript(ReplayScript script, ReplayScript.Options options) throws UserException {
        try {
            return folder.newFile(out -> script.write(out, options));
        } catch (IOException e) {
            throw new UserException("A script cannot be written in " + folder.path(), e);
        }
    }

    private ReplayLogScriptChecker read(RunFiles files) {
        if (files.log.toFile().length() == 0) {
            return new ReplayLogScriptChecker(files.script, List.of(), List.of());
        }
        LogSession session = workbench.open(
                Stream.concat(Stream.of(files.log), layouts.stream()).toList(), ignored);
        sessions.add(session);
        try {
            session.read();
            return new ReplayLogScriptChecker(files.script, session.recordingsAsLogged(), session.problems());
        } catch (UserException _) {
            Problem unreadable = new Problem(
                    files.log.toString(),
                    Problem.Place.WHOLE_FILE,
                    Problem.Severity.UNREADABLE,
                    "it holds no native record");
            return new ReplayLogScriptChecker(files.script, List.of(), List.of(unreadable));
        }
    }

    /** Whether a build that has been run has these commands. */
    public boolean has(List<String> build, Set<OptionalDriverCommand> commands) {
        return commandsByBuild.getOrDefault(build, Set.of()).containsAll(commands);
    }

    public boolean hasSnapshotFor(ReplayRunSetup.Join join) {
        return snapshots.containsKey(new Export(join.donor(), join.frame()));
    }

    public List<RunFiles> started() {
        return List.copyOf(started);
    }

    /**
     * How to start a finished run again so that it stops just before a frame. Its files last until this is closed.
     *
     * @param debugger the words that go before the game's command, such as {@code gdb --args}
     */
    public ProcessBuilder breakBefore(FinishedGameRun run, long frame, List<String> debugger) throws UserException {
        RunFiles files = started.get(run.number() - 1);
        Path script = writeScript(files.script, files.options.breakingBefore(frame));
        List<String> words =
                Stream.concat(debugger.stream(), run.setup().command().stream()).toList();
        return settings.launch(words, script, script.resolveSibling("debug-" + script.getFileName() + ".jsonl"));
    }

    public void checkCancelled() {
        if (cancelled) {
            throw new CancellationException();
        }
    }

    /** Ends every running game, and makes {@link #run} throw {@link CancellationException}. Safe from any thread. */
    public void cancel() {
        cancelled = true;
        running.forEach(GameProcess::close);
    }

    @Override
    public void close() {
        cancel();
        threads.close();
        sessions.forEach(LogSession::close);
        folder.close();
    }
}
