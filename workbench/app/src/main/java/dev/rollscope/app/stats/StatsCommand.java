package dev.rollscope.app.stats;

import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Scoreboard;
import dev.rollscope.api.BudgetFile;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Session;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.Fields;
import dev.rollscope.api.cli.JsonLayout;
import dev.rollscope.api.cli.PathArguments;
import dev.rollscope.api.cli.ReadingReport;
import dev.rollscope.api.survey.Roundup;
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
    PathArguments paths = new PathArguments();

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
        Budget budget = budgetFile == null ? Budget.NONE : read(budgetFile);
        if (summary) {
            return print(List.of(), Roundup.of(Roundup.walk(paths.assigned(workbench), paths.all())), budget, terminal);
        }
        try (Session session = paths.open(workbench, List.of())) {
            session.read();
            List<List<PeerReport>> matches =
                    session.matches().parallelStream().map(PeerReport::of).toList();
            Roundup roundup = new Roundup(
                    matches.stream().map(PeerReport::board).toList(), session.problems(), session.passedOver());
            return print(matches, roundup, budget, terminal);
        }
    }

    private static Budget read(Path file) throws UserException {
        Workbench.checkExist(List.of(file));
        Budget budget = new BudgetFile(file).read();
        if (budget.limits().isEmpty()) {
            throw new UserException(file + " sets no limit, so there is nothing to check.");
        }
        return budget;
    }

    private ExitCode print(List<List<PeerReport>> matches, Roundup roundup, Budget budget, Terminal terminal) {
        Optional<BudgetReport> checked =
                budgetFile == null ? Optional.empty() : Optional.of(new BudgetReport(budget, roundup));
        ReadingReport reading = new ReadingReport(roundup.problems(), roundup.passedOver());
        if (json) {
            Fields report = new Fields();
            if (!summary) {
                report.value("peers", StatsJson.of(matches));
            }
            report.value("groups", Groups.json(roundup));
            checked.ifPresent(result -> report.value("budget", result.json()));
            JsonLayout.print(reading.addTo(report).build(), terminal);
        } else {
            StatsText.print(matches, terminal);
            if (matches.size() != 1) {
                Groups.print(roundup, terminal);
            }
            printNotes(roundup.pooled(), terminal);
            reading.print(terminal);
            checked.ifPresent(result -> result.print(terminal));
        }
        return checked.map(BudgetReport::exitCode).orElse(ExitCode.OK);
    }

    private static void printNotes(Scoreboard all, Terminal terminal) {
        Stream.concat(all.caveats().stream(), all.advice().stream())
                .forEach(note -> terminal.line(Terminal.Tone.ASIDE, note));
    }
}
