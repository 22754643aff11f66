package dev.rollscope.app.stats;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.performance.MatchPerformanceSamples;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.cli.LogPathArguments;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.model.FrameRange;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.batch.MultiMatchPerformanceStatistics;
import dev.rollscope.session.io.SettingsAndLogPaths;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.settings.BudgetFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        description = "Gives rollback, prediction, timing and traffic figures for each peer.",
        footer = "%nExit codes: 0 done or within budget, 2 error, 3 the budget could not be checked, 4 over budget.")
public final class StatsCommand implements Command {
    @Mixin
    LogPathArguments paths = new LogPathArguments();

    @Option(names = "--budget", paramLabel = "FILE", description = "Check every peer against the limits in this file.")
    @Nullable
    Path budgetFile;

    @Option(
            names = "--summary",
            description = "Give only the percentiles by build and platform. For a folder of any size.")
    boolean summary;

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public String name() {
        return "stats";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        PerformanceBudget budget = budgetFile == null ? PerformanceBudget.NONE : read(budgetFile);
        if (summary) {
            MultiMatchPerformanceStatistics folder = MultiMatchPerformanceStatistics.of(
                    MultiMatchPerformanceStatistics.walk(paths.assigned(workbench), paths.all()));
            return print(List.of(), folder, budget, terminal);
        }
        try (LogSession session = paths.open(workbench, List.of())) {
            session.read();
            List<Match> matches = session.matches();
            List<MatchStatistics> statistics = matches.parallelStream()
                    .map(match -> MatchPerformanceSamples.of(match).statistics(FrameRange.ALL))
                    .toList();
            return print(
                    matches,
                    new MultiMatchPerformanceStatistics(statistics, session.problems(), session.passedOver()),
                    budget,
                    terminal);
        }
    }

    private static PerformanceBudget read(Path file) throws UserException {
        SettingsAndLogPaths.checkExist(List.of(file));
        PerformanceBudget budget = new BudgetFile(file).read();
        if (budget.limits().isEmpty()) {
            throw new UserException(file + " sets no limit, so there is nothing to check.");
        }
        return budget;
    }

    private ExitCode print(
            List<Match> matches, MultiMatchPerformanceStatistics figures, PerformanceBudget budget, Terminal terminal) {
        Optional<BudgetCheckReport> checked =
                budgetFile == null ? Optional.empty() : Optional.of(new BudgetCheckReport(budget, figures));
        ReadProblemsReport reading = new ReadProblemsReport(figures.problems(), figures.passedOver());
        if (json) {
            JsonObjectBuilder report = new JsonObjectBuilder();
            if (!summary) {
                report.value("peers", StatsJsonWriter.peers(figures.matches()));
            }
            report.value("groups", StatsJsonWriter.builds(figures.matches()));
            checked.ifPresent(result -> report.value("budget", result.json()));
            JsonPrettyPrinter.print(reading.addTo(report).build(), terminal);
        } else {
            StatsTextWriter.printMatches(matches, figures.matches(), terminal);
            if (matches.size() != 1) {
                StatsTextWriter.printBuilds(figures.matches(), terminal);
            }
            MatchStatistics all = figures.pooled();
            Stream.concat(all.caveats().stream(), all.advice().stream())
                    .forEach(note -> terminal.line(Terminal.Tone.ASIDE, note));
            reading.print(terminal);
            checked.ifPresent(result -> result.print(terminal));
        }
        return checked.map(BudgetCheckReport::exitCode).orElse(ExitCode.OK);
    }
}
