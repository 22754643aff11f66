package dev.rollscope.app.stats;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Session;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.JsonLayout;
import dev.rollscope.api.cli.PathArguments;
import dev.rollscope.api.cli.ReadingReport;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(description = "Gives rollback, prediction, timing and traffic figures for each peer.")
public final class StatsCommand implements Command {
    @Mixin
    PathArguments paths = new PathArguments();

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public String name() {
        return "stats";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        try (Session session = paths.open(workbench, List.of())) {
            session.read();
            List<Match> matches = session.matches();
            ReadingReport reading = new ReadingReport(session.problems(), session.passedOver());
            if (json) {
                JsonLayout.print(StatsJson.of(matches, reading), terminal);
            } else {
                StatsText.print(matches, terminal);
                reading.print(terminal);
            }
            return ExitCode.OK;
        }
    }
}
