package dev.rollscope.plugins.triage.cli;

import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.AssignmentOptions;
import dev.rollscope.api.cli.ForceOption;
import dev.rollscope.api.cli.IgnoreOption;
import dev.rollscope.api.cli.JsonLayout;
import dev.rollscope.api.output.OutputFile;
import dev.rollscope.api.output.Overwrite;
import dev.rollscope.api.workspace.GivenPaths;
import dev.rollscope.plugins.triage.Survey;
import dev.rollscope.plugins.triage.Triage;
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
    AssignmentOptions assignments = new AssignmentOptions();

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
        List<Path> logs = GivenPaths.resolve(paths).logs();
        Stream.of(paths, logs, List.of(ignore.file())).forEach(workbench.inputs()::add);
        OutputFile xml = junit == null
                ? null
                : OutputFile.claim(junit, JUnitXml.KIND, Overwrite.ownOutput(force.isGiven()), workbench.inputs());
        Triage triage = withProgress(
                new Survey(assignments.applyTo(workbench, GivenPaths.resolve(paths)), logs, ignore.patterns()),
                terminal);
        if (json) {
            JsonLayout.print(TriageJson.of(triage), terminal);
        } else {
            new TriageText(triage, terminal).print();
        }
        if (xml != null) {
            xml.write(JUnitXml.of(triage));
        }
        return triage.exitCode();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing the timer ends the notes.
    private static Triage withProgress(Survey survey, Terminal terminal) throws UserException {
        try (ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor()) {
            timer.scheduleAtFixedRate(
                    () -> terminal.note(survey.progress().text() + "…"),
                    SECONDS_BETWEEN_NOTES,
                    SECONDS_BETWEEN_NOTES,
                    TimeUnit.SECONDS);
            return survey.run();
        }
    }
}
