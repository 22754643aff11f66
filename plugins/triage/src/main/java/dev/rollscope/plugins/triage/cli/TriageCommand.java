package dev.rollscope.plugins.triage.cli;

import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.ForceOption;
import dev.rollscope.cli.IgnoreOption;
import dev.rollscope.cli.JUnitXmlWriter;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.cli.LogAssignmentOptions;
import dev.rollscope.plugins.triage.TriageResult;
import dev.rollscope.plugins.triage.TriageRun;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OverwritePolicy;
import dev.rollscope.session.workspace.ResolvedLogPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        description = "Compares every match under a folder, and groups the desyncs by signature.",
        footer = "%nExit codes: 0 all in sync, 1 any desync, 2 error, 3 any inconclusive or unreadable.")
public final class TriageCommand implements Command {
    private static final int SECONDS_BETWEEN_NOTES = 3;

    @Parameters(
            arity = "1..*",
            paramLabel = "DIR",
            description = "A folder or zip that holds the logs of many matches.")
    List<Path> paths = new ArrayList<>();

    @Mixin
    IgnoreOption ignore = new IgnoreOption();

    @Mixin
    LogAssignmentOptions assignments = new LogAssignmentOptions();

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Option(
            names = "--junit",
            paramLabel = "FILE",
            description = "Also write JUnit XML, with a test case for each match.")
    @Nullable
    Path junit;

    @Mixin
    ForceOption force = new ForceOption();

    @Override
    public String name() {
        return "triage";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        ResolvedLogPaths given = ResolvedLogPaths.resolve(paths);
        List<Path> logs = given.logs();
        Stream.of(paths, logs, List.of(ignore.file())).forEach(workbench.inputs()::add);
        OverwritePolicy policy = OverwritePolicy.ownOutput(force.isGiven());
        OutputFile xml =
                junit == null ? null : OutputFile.claim(junit, JUnitXmlWriter.KIND, policy, workbench.inputs());
        TriageResult triage =
                withProgress(new TriageRun(assignments.applyTo(workbench, given), logs, ignore.patterns()), terminal);
        if (json) {
            JsonPrettyPrinter.print(TriageJsonReport.of(triage), terminal);
        } else {
            new TriageTextReport(triage, terminal).print();
        }
        if (xml != null) {
            xml.write(TriageJUnitReport.of(triage));
        }
        return triage.exitCode();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing the timer ends the notes.
    private static TriageResult withProgress(TriageRun run, Terminal terminal) throws UserException {
        try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
            Runnable note = () -> terminal.note(run.progress().text() + "…");
            timer.scheduleAtFixedRate(note, SECONDS_BETWEEN_NOTES, SECONDS_BETWEEN_NOTES, TimeUnit.SECONDS);
            return run.run();
        }
    }
}
