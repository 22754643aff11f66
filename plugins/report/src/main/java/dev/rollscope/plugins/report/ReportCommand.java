package dev.rollscope.plugins.report;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.ForceOption;
import dev.rollscope.cli.IgnoreOption;
import dev.rollscope.cli.LogPathArguments;
import dev.rollscope.cli.MatchChoiceOption;
import dev.rollscope.plugins.report.html.HtmlElement;
import dev.rollscope.plugins.report.page.HtmlReportPage;
import dev.rollscope.plugins.report.page.PerformanceHtmlSection;
import dev.rollscope.plugins.report.page.QuotedSource;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.batch.MultiMatchPerformanceStatistics;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.OutputFile;
import dev.rollscope.session.output.OverwritePolicy;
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
    LogPathArguments paths = new LogPathArguments();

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
    MatchChoiceOption match = new MatchChoiceOption();

    @Option(
            names = "--performance",
            description = "Write only the performance figures, by build and platform. The folder may be of any size.")
    boolean performance;

    @Option(names = "--no-source", description = "Quote no source lines, and leave out the link to the editor.")
    boolean noSource;

    @Override
    public String name() {
        return "report";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        OverwritePolicy policy = OverwritePolicy.ownOutput(force.isGiven());
        OutputFile page = OutputFile.claim(output, HtmlReportPage.KIND, policy, paths.inputs(workbench, ignore.file()));
        if (performance) {
            PerformanceHtmlSection figures = new PerformanceHtmlSection(MultiMatchPerformanceStatistics.of(
                    MultiMatchPerformanceStatistics.walk(paths.assigned(workbench), paths.all())));
            page.write(figures.page());
            terminal.line(figures.headline());
            terminal.line("Wrote " + output + ".");
            return ExitCode.OK;
        }
        try (LogSession session = paths.open(workbench, ignore.patterns())) {
            session.read();
            List<MatchAnalysis> all = session.analyse();
            MatchAnalysis chosen = match.choose(all, paths.given());
            QuotedSource source = noSource ? QuotedSource.NONE : QuotedSource.of(chosen);
            page.write(HtmlReportPage.of(chosen, source, all.size() > 1 ? figures(all) : Stream.empty()));
            terminal.line(chosen.verdict().headline());
            MatchChoiceOption.choiceNote(all, chosen).ifPresent(terminal::line);
            terminal.line("Wrote " + output + ".");
            source.notice().ifPresent(terminal::line);
            return ExitCode.OK;
        }
    }

    private static Stream<HtmlElement> figures(List<MatchAnalysis> all) {
        List<MatchStatistics> scores = MultiMatchPerformanceStatistics.score(
                all.stream().map(MatchAnalysis::match).toList());
        return new PerformanceHtmlSection(new MultiMatchPerformanceStatistics(scores, List.of(), List.of())).sections();
    }
}
