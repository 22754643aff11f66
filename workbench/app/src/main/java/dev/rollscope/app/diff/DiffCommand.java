package dev.rollscope.app.diff;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.IgnoreOption;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.cli.LogPathArguments;
import dev.rollscope.cli.MatchChoiceOption;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.cli.verdict.DiffJsonReport;
import dev.rollscope.cli.verdict.DiffTextReport;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        description = "Compares the peers of one match, and finds the first frame that differs.",
        footer = "%nExit codes: 0 in sync, 1 desync, 2 error, 3 inconclusive.")
public final class DiffCommand implements Command {
    @Mixin
    LogPathArguments paths = new LogPathArguments();

    @Mixin
    IgnoreOption ignore = new IgnoreOption();

    @Mixin
    MatchChoiceOption match = new MatchChoiceOption();

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public String name() {
        return "diff";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        try (LogSession session = paths.open(workbench, ignore.patterns())) {
            session.read();
            List<MatchAnalysis> all = session.analyse();
            MatchAnalysis chosen = match.choose(all, paths.given());
            ReadProblemsReport reading = new ReadProblemsReport(chosen.problems(), session.passedOver());
            if (json) {
                JsonPrettyPrinter.print(DiffJsonReport.of(chosen, all, reading), terminal);
            } else {
                new DiffTextReport(terminal).print(chosen, all);
                reading.print(terminal);
            }
            return ExitCode.of(chosen.verdict());
        }
    }
}
