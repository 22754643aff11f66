package dev.rollscope.app.check;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Session;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.Fields;
import dev.rollscope.api.cli.JsonLayout;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.api.cli.PathArguments;
import dev.rollscope.api.cli.ReadingReport;
import dev.rollscope.api.cli.Table;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.Value;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        description = "Validates logs, and says what more fields would unlock.",
        footer = "%nExit codes: 0 sound or only cut short, 2 damaged or unreadable.")
public final class CheckCommand implements Command {
    @Mixin
    PathArguments paths = new PathArguments();

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public String name() {
        return "check";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        try (Session session = paths.open(workbench, List.of())) {
            session.read();
            List<Checked> logs = session.matches().stream()
                    .flatMap(match -> Stream.concat(match.peers().stream(), match.inputLogs().stream())
                            .map(peer -> Map.entry(match, peer)))
                    .toList()
                    .parallelStream()
                    .map(log -> Checked.of(log.getKey(), log.getValue()))
                    .toList();
            List<Problem> problems = Stream.concat(
                            session.problems().stream(), logs.stream().flatMap(log -> log.problems().stream()))
                    .distinct()
                    .toList();
            long faults = problems.stream()
                    .filter(problem -> problem.severity().compareTo(Problem.Severity.DAMAGE) >= 0)
                    .count();
            ReadingReport reading = new ReadingReport(problems, session.passedOver());
            if (json) {
                Fields report = new Fields()
                        .value("valid", Value.of(faults == 0))
                        .value("peers", Fields.list(logs, CheckCommand::json));
                JsonLayout.print(reading.addTo(report).build(), terminal);
            } else {
                print(logs, faults, terminal);
                reading.print(terminal);
            }
            return faults == 0 ? ExitCode.OK : ExitCode.ERROR;
        }
    }

    private static Value json(Checked log) {
        Recording recording = log.peer().recording();
        return new Fields()
                .text("peer", log.peer().name())
                .text("match", log.match().id())
                .text("file", recording.origin().file())
                .text("format", recording.format().name())
                .whole("passes", recording.passes().size())
                .whole("settled", log.peer().settledFrames().size())
                .whole("states", log.states())
                .texts("holds", log.holds())
                .value(
                        "lacks",
                        Fields.list(
                                Unlock.lacking(recording),
                                unlock -> new Fields()
                                        .text("feature", Unlock.name(unlock.feature()))
                                        .text("unlocks", unlock.gives())
                                        .text("advice", unlock.advice())
                                        .build()))
                .build();
    }

    private static void print(List<Checked> logs, long faults, Terminal terminal) {
        terminal.line(
                faults == 0 ? Terminal.Tone.GOOD : Terminal.Tone.BAD,
                "Checked " + Words.count(logs.size(), "log") + ": "
                        + (faults == 0 ? "no damage" : Words.count(faults, "fault")) + ".");
        Table table = new Table(List.of("Peer", "File", "Format", "Passes", "Settled", "States", "Holds"));
        Map<Unlock, Set<String>> lacking = new LinkedHashMap<>();
        for (Checked log : logs) {
            Recording recording = log.peer().recording();
            table.add(List.of(
                    log.peer().name(),
                    recording.origin().file(),
                    recording.format().name(),
                    Words.number(recording.passes().size()),
                    Words.number(log.peer().settledFrames().size()),
                    Words.number(log.states()),
                    String.join(", ", log.holds())));
            Unlock.lacking(recording).stream()
                    .filter(unlock -> unlock.isExplained(recording))
                    .forEach(unlock -> lacking.computeIfAbsent(unlock, _ -> new LinkedHashSet<>())
                            .add(log.peer().name()));
        }
        terminal.line("");
        table.print(terminal);
        if (!lacking.isEmpty()) {
            terminal.line("");
            terminal.line(Terminal.Tone.HEADING, "Not in these logs");
        }
        long everyone = logs.stream().map(log -> log.peer().name()).distinct().count();
        lacking.forEach((unlock, peers) -> {
            String who = peers.size() == everyone
                    ? ""
                    : " (" + Words.list(Listing.first(5, List.copyOf(peers), name -> name)) + ")";
            terminal.line("  " + Unlock.name(unlock.feature()) + who + ". Would unlock: " + unlock.gives() + ".");
            terminal.line(Terminal.Tone.ASIDE, "    " + unlock.advice());
        });
    }
}
