package dev.rollscope.plugins.report;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.performance.Scoreboard;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Session;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.ForceOption;
import dev.rollscope.api.cli.IgnoreOption;
import dev.rollscope.api.cli.MatchOption;
import dev.rollscope.api.cli.PathArguments;
import dev.rollscope.api.output.OutputFile;
import dev.rollscope.api.output.Overwrite;
import dev.rollscope.api.survey.Roundup;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        description = "Writes one self-contained HTML page about a match, to attach to a ticket.",
        footer = "%nExit codes: 0 written, whatever the verdict; 2 error.")
public final class ReportCommand implements Command {
    @Mixin
    PathArguments paths = new PathArguments();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT.html",
            description = "The page to write.")
    Path output = Path.of("");

    @Mixin
    ForceOption force = new ForceOption();

    @Mixin
    IgnoreOption ignore = new IgnoreOption();

    @Mixin
    MatchOption match = new MatchOption();

    @Option(
            names = "--performance",
            description = "Write only the figures by build and platform. For a folder of any size.")
    boolean performance;

    @Override
    public String name() {
        return "report";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        OutputFile page = OutputFile.claim(
                output, Page.KIND, Overwrite.ownOutput(force.isGiven()), paths.inputs(workbench, ignore.file()));
        if (performance) {
            Performance figures = new Performance(Roundup.of(Roundup.walk(paths.assigned(workbench), paths.all())));
            page.write(figures.page());
            terminal.line(figures.headline());
            terminal.line("Wrote " + output + ".");
            return ExitCode.OK;
        }
        try (Session session = paths.open(workbench, ignore.patterns())) {
            session.read();
            List<Analysis> all = session.analyse();
            Analysis chosen = match.choose(all, paths.given());
            page.write(Page.of(chosen, all.size() > 1 ? figures(all) : Stream.empty()));
            terminal.line(chosen.verdict().headline());
            MatchOption.remark(all, chosen).ifPresent(terminal::line);
            terminal.line("Wrote " + output + ".");
            return ExitCode.OK;
        }
    }

    private static Stream<Tag> figures(List<Analysis> all) {
        List<Scoreboard> scores =
                Roundup.score(all.stream().map(Analysis::match).toList());
        return new Performance(new Roundup(scores, List.of(), List.of())).sections();
    }
}
