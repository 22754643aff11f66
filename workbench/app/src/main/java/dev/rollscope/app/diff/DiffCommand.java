package dev.rollscope.app.diff;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Session;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.IgnoreOption;
import dev.rollscope.api.cli.JsonLayout;
import dev.rollscope.api.cli.MatchOption;
import dev.rollscope.api.cli.PathArguments;
import dev.rollscope.api.cli.ReadingReport;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        description = "Compares the peers of one match, and finds the first frame that differs.",
        footer = "%nExit codes: 0 in sync, 1 desync, 2 error, 3 inconclusive.")
public final class DiffCommand implements Command {
    @Mixin
    PathArguments paths = new PathArguments();

    @Mixin
    IgnoreOption ignore = new IgnoreOption();

    @Mixin
    MatchOption match = new MatchOption();

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public String name() {
        return "diff";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        try (Session session = paths.open(workbench, ignore.patterns())) {
            session.read();
            List<Analysis> all = session.analyse();
            Analysis chosen = match.choose(all, paths.given());
            ReadingReport reading = new ReadingReport(chosen.problems(), session.passedOver());
            if (json) {
                JsonLayout.print(DiffJson.of(chosen, all, reading), terminal);
            } else {
                new DiffText(terminal).print(chosen, all);
                reading.print(terminal);
            }
            return ExitCode.of(chosen.verdict());
        }
    }
}
