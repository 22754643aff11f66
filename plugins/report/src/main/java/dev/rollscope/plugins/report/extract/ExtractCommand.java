package dev.rollscope.plugins.report.extract;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.trace.IgnoreRuleCoverage;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.ForceOption;
import dev.rollscope.cli.FrameArgumentParser;
import dev.rollscope.cli.IgnoreOption;
import dev.rollscope.cli.LogPathArguments;
import dev.rollscope.cli.MatchChoiceOption;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OverwritePolicy;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        description = "Saves the last in-sync state and the inputs after it, to replay in the game's debugger.",
        footer = "%nExit codes: 0 written, 2 error, 3 written, but the state or some input is missing.")
public final class ExtractCommand implements Command {
    @Mixin
    LogPathArguments paths = new LogPathArguments();

    @Option(
            names = "--frame",
            paramLabel = "N",
            converter = FrameArgumentParser.class,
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
    MatchChoiceOption match = new MatchChoiceOption();

    @Override
    public String name() {
        return "extract";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        ReproFolderWriter folder = new ReproFolderWriter(
                output, OverwritePolicy.onlyIfForced(force.isGiven()), paths.inputs(workbench, ignore.file()));
        try (LogSession session = paths.open(workbench, ignore.patterns())) {
            session.read();
            List<MatchAnalysis> all = session.analyse();
            MatchAnalysis chosen = match.choose(all, paths.given());
            ReproExtract extract = ReproExtract.of(chosen, lastFrame(chosen));
            List<String> files = folder.write(extract);
            terminal.line("Wrote " + extract.contents() + " into " + output + ": " + MessagePhrases.list(files) + ".");
            MatchChoiceOption.choiceNote(all, chosen).ifPresent(terminal::line);
            if (!chosen.match().ignored().isEmpty()) {
                terminal.line(IgnoreRuleCoverage.of(chosen).summary() + ".");
            }
            extract.warnings().forEach(warning -> terminal.line(Terminal.Tone.UNSURE, warning));
            terminal.line(
                    Terminal.Tone.ASIDE, "`rollscope replay` can run the game for you, and stop it in the debugger.");
            new ReadProblemsReport(chosen.problems(), List.of()).print(terminal);
            return extract.isComplete() ? ExitCode.OK : ExitCode.INCONCLUSIVE;
        }
    }

    private long lastFrame(MatchAnalysis analysis) throws UserException {
        return Optional.ofNullable(frame)
                .or(() -> analysis.divergence().map(Divergence::frame))
                .orElseThrow(() -> new UserException("No frame differs, so give the one to replay with --frame."));
    }
}
