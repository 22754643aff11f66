package dev.rollscope.plugins.replay.cli;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.ForceOption;
import dev.rollscope.cli.IgnoreOption;
import dev.rollscope.cli.JUnitXmlWriter;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.cli.LogPathArguments;
import dev.rollscope.cli.MatchChoiceOption;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.cli.verdict.DiffJsonReport;
import dev.rollscope.cli.verdict.DiffTextReport;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.replay.ReplaySession;
import dev.rollscope.plugins.replay.game.GameLaunchSettings;
import dev.rollscope.plugins.replay.result.ReplayResult;
import dev.rollscope.plugins.replay.result.ReplayResultSaver;
import dev.rollscope.plugins.replay.script.ReplayRunPart;
import dev.rollscope.plugins.replay.search.ReplayExperiment;
import dev.rollscope.plugins.replay.search.ReplaySearchOutcome;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.CommandWords;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.output.ProtectedFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        customSynopsis = "rollscope replay PATH... [OPTIONS] -- COMMAND...",
        description = "Runs the game on the logged inputs until it can name the frame, the attribute, the line of code"
                + " and what a desync depends on. On logs that agree, it tests the game's determinism.",
        footer = "%nExit codes: 0 deterministic, 1 desync, 2 error or a game that failed, 3 inconclusive.")
public final class ReplayCommand implements Command {
    private static final double MAX_TIMEOUT_SECONDS = 1e7;

    @Mixin
    LogPathArguments paths = new LogPathArguments();

    @Option(
            names = "--command",
            paramLabel = "PEER=COMMAND",
            description = "Another build for one peer. Its words are split like a shell's, but no shell is run.")
    List<String> peerCommands = new ArrayList<>();

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description =
                    "The longest that one run may take. Without it, a run is stopped when its log has not grown for a minute.")
    @Nullable
    Double timeout;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "How many copies of the game may run at once. The default is one for each core.")
    int jobs = Runtime.getRuntime().availableProcessors();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "Keep the scripts and logs in this folder, which opens as a match.")
    @Nullable
    Path output;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the experiments as JUnit XML.")
    @Nullable
    Path junit;

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Mixin
    ForceOption force = new ForceOption();

    @Mixin
    IgnoreOption ignore = new IgnoreOption();

    @Mixin
    MatchChoiceOption match = new MatchChoiceOption();

    private final List<String> command = new ArrayList<>();
    private int experimentsShown;

    @Override
    public String name() {
        return "replay";
    }

    @Override
    public List<String> takeProgram(List<String> args) {
        int end = args.indexOf("--");
        if (end < 0) {
            return args;
        }
        command.addAll(args.subList(end + 1, args.size()));
        return args.subList(0, end);
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        GameLaunchSettings settings = settings();
        ProtectedFiles inputs = paths.inputs(workbench, ignore.file());
        ReplayResultSaver folder = output == null
                ? null
                : new ReplayResultSaver(output, OverwritePolicy.onlyIfForced(force.isGiven()), inputs);
        OutputFile report = junit == null
                ? null
                : OutputFile.claim(junit, JUnitXmlWriter.KIND, OverwritePolicy.ownOutput(force.isGiven()), inputs);
        try (LogSession session = paths.open(workbench, ignore.patterns())) {
            session.read();
            List<MatchAnalysis> all = session.analyse();
            MatchAnalysis logs = match.choose(all, paths.given());
            MatchChoiceOption.choiceNote(all, logs).ifPresent(terminal::note);
            try (ReplaySession replay = new ReplaySession(workbench, logs, session.layoutFiles(), settings)) {
                ReplayResult result = replay(replay, folder, report, terminal);
                if (folder != null) {
                    folder.write(replay.games(), result);
                }
                if (report != null) {
                    report.write(ReplayJUnitReport.of(result));
                }
                print(result, new ReadProblemsReport(logs.problems(), session.passedOver()), terminal);
                return ExitCode.of(result.analysis().verdict());
            }
        }
    }

    /** A game that fails still leaves its scripts to debug it with, and a test report that is not an earlier pass. */
    private ReplayResult replay(
            ReplaySession replay, @Nullable ReplayResultSaver folder, @Nullable OutputFile report, Terminal terminal)
            throws UserException {
        try {
            return replay.run(experiments -> showProgress(experiments, terminal));
        } catch (UserException e) {
            if (folder != null) {
                folder.write(replay.games(), null);
            }
            if (report != null) {
                report.write(ReplayJUnitReport.ofFailure(e));
            }
            throw e;
        }
    }

    private GameLaunchSettings settings() throws UserException {
        if (command.isEmpty()) {
            throw new UserException(
                    "Give the command that starts the game after --, as in `rollscope replay logs/ -- ./game`.");
        }
        if (jobs < 1) {
            throw new UserException("--jobs must be 1 or more.");
        }
        if (timeout != null && !(timeout > 0 && timeout <= MAX_TIMEOUT_SECONDS)) {
            throw new UserException("--timeout must be a number of seconds above 0, and at most 10,000,000.");
        }
        Map<String, List<String>> builds = new LinkedHashMap<>();
        for (String option : peerCommands) {
            String[] parts = option.split("=", 2);
            if (parts.length < 2 || builds.put(parts[0], CommandWords.split(parts[1])) != null) {
                throw new UserException("--command takes PEER=COMMAND, once for each peer, and not " + option + ".");
            }
        }
        return new GameLaunchSettings(
                List.copyOf(command),
                builds,
                Path.of(""),
                Optional.ofNullable(timeout).map(seconds -> Duration.ofMillis((long) Math.ceil(seconds * 1000))),
                jobs);
    }

    /** Each experiment is printed once, with its result. Those that are running are named in one line. */
    private void showProgress(List<ReplayExperiment> experiments, Terminal terminal) {
        while (experimentsShown < experiments.size()
                && experiments.get(experimentsShown).status() != ReplayExperiment.Status.RUNNING) {
            ReplayExperiment done = experiments.get(experimentsShown++);
            terminal.note("  " + done.title() + ": " + (done.result().isEmpty() ? "done" : done.result()));
        }
        if (experimentsShown < experiments.size()) {
            terminal.note("Running " + MessagePhrases.count(experiments.size() - experimentsShown, "experiment") + "…");
        }
    }

    private void print(ReplayResult result, ReadProblemsReport reading, Terminal terminal) {
        MatchAnalysis analysis = result.analysis();
        if (json) {
            JsonPrettyPrinter.print(
                    DiffJsonReport.of(analysis, List.of(analysis), reading).toBuilder()
                            .put("replay", json(result))
                            .build(),
                    terminal);
            return;
        }
        new DiffTextReport(terminal).print(analysis, List.of(analysis));
        terminal.line("");
        terminal.line(result.dependsOn()
                        .map(part -> "Depends on: " + part.key() + ". ")
                        .orElse("") + "The game was run "
                + MessagePhrases.count(result.outcome().runs(), "time") + ".");
        nextSteps(result).forEach(terminal::line);
        reading.print(terminal);
    }

    private List<String> nextSteps(ReplayResult result) {
        boolean unexplained =
                result.dependsOn().isEmpty() && !result.outcome().mismatches().isEmpty();
        String machine =
                "the machine of " + result.outcome().plainRun().setup().player().peer();
        if (output == null) {
            return unexplained
                    ? List.of("Add -o DIR to keep the script to run on " + machine + ".")
                    : result.dependsOn().stream()
                            .map(_ -> "Add -o DIR to keep the runs for the window and the debugger.")
                            .toList();
        }
        if (unexplained) {
            return List.of(
                    "On " + machine + ", start the game with ROLLSCOPE_SCRIPT naming a copy of "
                            + output.resolve(ReplayResultSaver.SUSPECT_SCRIPT)
                            + " and ROLLSCOPE_LOG naming a new file.",
                    "Then compare that log with this machine's: rollscope diff --one-match "
                            + output.resolve(ReplayResultSaver.SUSPECT_LOG) + " LOG");
        }
        List<String> lines =
                new ArrayList<>(List.of("The scripts and logs are in " + output + ", which the window opens."));
        Path breaking = output.resolve(ReplayResultSaver.BREAK_SCRIPT);
        if (Files.exists(breaking)) {
            lines.add("To stop just before the frame, start the game in a debugger with ROLLSCOPE_SCRIPT=" + breaking
                    + " and any ROLLSCOPE_LOG.");
        }
        return lines;
    }

    private Value json(ReplayResult result) {
        ReplaySearchOutcome outcome = result.outcome();
        return new JsonObjectBuilder()
                .text("dependsOn", result.dependsOn().map(ReplayRunPart::key).orElse(null))
                .value("reproduced", JsonObjectBuilder.object(outcome.reproduced(), Value::of))
                .whole("runs", outcome.runs())
                .text(
                        "setting",
                        outcome.fault().map(ReplaySearchOutcome.Fault::setting).orElse(null))
                .value(
                        "experiments",
                        JsonObjectBuilder.list(
                                outcome.experiments(),
                                experiment -> new JsonObjectBuilder()
                                        .text("title", experiment.title())
                                        .text(
                                                "status",
                                                experiment
                                                        .status()
                                                        .name()
                                                        .toLowerCase(Locale.ROOT)
                                                        .replace('_', '-'))
                                        .text("result", experiment.result())
                                        .build()))
                .texts("next", nextSteps(result))
                .build();
    }
}
