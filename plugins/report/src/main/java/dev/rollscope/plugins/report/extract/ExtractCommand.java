package dev.rollscope.plugins.report.extract;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.analysis.trace.Ignored;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Session;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.ForceOption;
import dev.rollscope.api.cli.FrameNumber;
import dev.rollscope.api.cli.IgnoreOption;
import dev.rollscope.api.cli.MatchOption;
import dev.rollscope.api.cli.PathArguments;
import dev.rollscope.api.cli.ReadingReport;
import dev.rollscope.api.output.Overwrite;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        description =
                "Writes the last agreed state and the real inputs from there to a frame, to replay in the game's debugger.",
        footer = "%nExit codes: 0 written, 2 error, 3 written, but the state or some input is missing.")
public final class ExtractCommand implements Command {
    @Mixin
    PathArguments paths = new PathArguments();

    @Option(
            names = "--frame",
            paramLabel = "N",
            converter = FrameNumber.class,
            description = "The last frame to replay. The default is the first that differs.")
    @Nullable
    Long frame;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder to write into.")
    Path output = Path.of("");

    @Mixin
    ForceOption force = new ForceOption();

    @Mixin
    IgnoreOption ignore = new IgnoreOption();

    @Mixin
    MatchOption match = new MatchOption();

    @Override
    public String name() {
        return "extract";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        ExtractFolder folder = new ExtractFolder(
                output, Overwrite.onlyIfForced(force.isGiven()), paths.inputs(workbench, ignore.file()));
        try (Session session = paths.open(workbench, ignore.patterns())) {
            session.read();
            List<Analysis> all = session.analyse();
            Analysis chosen = match.choose(all, paths.given());
            Extract extract = Extract.of(chosen, lastFrame(chosen));
            List<String> files = folder.write(extract);
            terminal.line("Wrote " + extract.contents() + " into " + output + ": " + Words.list(files) + ".");
            MatchOption.remark(all, chosen).ifPresent(terminal::line);
            if (!chosen.match().ignored().isEmpty()) {
                terminal.line(Ignored.of(chosen).summary() + ".");
            }
            extract.warnings().forEach(warning -> terminal.line(Terminal.Tone.UNSURE, warning));
            new ReadingReport(chosen.problems(), List.of()).print(terminal);
            return extract.isComplete() ? ExitCode.OK : ExitCode.INCONCLUSIVE;
        }
    }

    private long lastFrame(Analysis analysis) throws UserException {
        return Optional.ofNullable(frame)
                .or(() -> analysis.divergence().map(Divergence::frame))
                .orElseThrow(() -> new UserException("No frame differs, so give the one to replay with --frame."));
    }
}
