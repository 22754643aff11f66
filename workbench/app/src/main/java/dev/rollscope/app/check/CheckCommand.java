package dev.rollscope.app.check;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.cli.LogPathArguments;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.cli.TerminalTable;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Value;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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
    LogPathArguments paths = new LogPathArguments();

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Override
    public String name() {
        return "check";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        try (LogSession session = paths.open(workbench, List.of())) {
            session.read();
            List<ValidatedLog> logs = session.matches().stream()
                    .flatMap(match -> Stream.concat(match.peers().stream(), match.inputLogs().stream())
                            .map(peer -> Map.entry(match, peer)))
                    .toList()
                    .parallelStream()
                    .map(log -> ValidatedLog.of(log.getKey(), log.getValue()))
                    .toList();
            List<Problem> problems = Stream.concat(
                            session.problems().stream(), logs.stream().flatMap(log -> log.problems().stream()))
                    .distinct()
                    .toList();
            long faults = problems.stream()
                    .filter(problem -> problem.severity().compareTo(Problem.Severity.DAMAGE) >= 0)
                    .count();
            ReadProblemsReport reading = new ReadProblemsReport(problems, session.passedOver());
            if (json) {
                JsonObjectBuilder report = new JsonObjectBuilder()
                        .value("valid", Value.of(faults == 0))
                        .value("peers", JsonObjectBuilder.list(logs, CheckCommand::json));
                JsonPrettyPrinter.print(reading.addTo(report).build(), terminal);
            } else {
                print(logs, faults, terminal);
                reading.print(terminal);
            }
            return faults == 0 ? ExitCode.OK : ExitCode.ERROR;
        }
    }

    private static Value json(ValidatedLog log) {
        Recording recording = log.peer().recording();
        return new JsonObjectBuilder()
                .text("peer", log.peer().name())
                .text("match", log.match().id())
                .text("file", recording.origin().file())
                .text("format", recording.format().name())
                .whole("passes", recording.passes().size())
                .whole("settled", log.peer().settledFrames().size())
                .whole("states", log.states())
                .texts("holds", log.holds())
                .value("lacks", JsonObjectBuilder.list(MissingFeature.of(recording), CheckCommand::json))
                .build();
    }

    private static Value json(MissingFeature missing) {
        return new JsonObjectBuilder()
                .text("feature", MissingFeature.name(missing.feature()))
                .text("unlocks", missing.unlocks())
                .text("advice", missing.advice())
                .build();
    }

    private static void print(List<ValidatedLog> logs, long faults, Terminal terminal) {
        terminal.line(
                faults == 0 ? Terminal.Tone.GOOD : Terminal.Tone.BAD,
                "Checked " + MessagePhrases.count(logs.size(), "log") + ": "
                        + (faults == 0 ? "no damage" : MessagePhrases.count(faults, "fault")) + ".");
        TerminalTable table =
                new TerminalTable(List.of("Peer", "File", "Format", "Passes", "Settled", "States", "Holds"));
        Map<MissingFeature, Set<String>> lacking = new LinkedHashMap<>();
        for (ValidatedLog log : logs) {
            Recording recording = log.peer().recording();
            table.add(List.of(
                    log.peer().name(),
                    recording.origin().file(),
                    recording.format().name(),
                    NumberFormatter.whole(recording.passes().size()),
                    NumberFormatter.whole(log.peer().settledFrames().size()),
                    NumberFormatter.whole(log.states()),
                    String.join(", ", log.holds())));
            MissingFeature.of(recording).stream()
                    .filter(missing -> recording.format().advice().containsKey(missing.feature()))
                    .forEach(missing -> lacking.computeIfAbsent(missing, _ -> new LinkedHashSet<>())
                            .add(log.peer().name()));
        }
        terminal.line("");
        table.print(terminal);
        if (!lacking.isEmpty()) {
            terminal.line("");
            terminal.line(Terminal.Tone.HEADING, "Not in these logs");
        }
        long everyone = logs.stream().map(log -> log.peer().name()).distinct().count();
        lacking.forEach((missing, peers) -> {
            String who = peers.size() == everyone
                    ? ""
                    : " (" + MessagePhrases.list(MessagePhrases.first(5, List.copyOf(peers), name -> name)) + ")";
            terminal.line(
                    "  " + MissingFeature.name(missing.feature()) + who + ". Would unlock: " + missing.unlocks() + ".");
            terminal.line(Terminal.Tone.ASIDE, "    " + missing.advice());
        });
    }

    /** One peer's log after decoding every state and pass in it, and the problems that this found. */
    private record ValidatedLog(Match match, Peer peer, int states, List<Problem> problems) {
        static ValidatedLog of(Match match, Peer peer) {
            Recording recording = peer.recording();
            Set<Problem> problems = new LinkedHashSet<>();
            List<StateRef> states = new ArrayList<>();
            for (int pass = 0; pass < peer.passes().size(); pass++) {
                Optional.ofNullable(peer.passes().state(pass)).ifPresent(states::add);
                try {
                    peer.passes().details(pass);
                } catch (UnreadableException e) {
                    problems.add(e.problem());
                }
            }
            recording
                    .events()
                    .ofType(Event.class)
                    .flatMap(ValidatedLog::stateOf)
                    .forEach(states::add);
            for (StateRef state : states) {
                try {
                    // A patch only has to parse; it is not applied.
                    state.read();
                } catch (UnreadableException e) {
                    problems.add(e.problem());
                }
            }
            Stream<Problem> listed = problems.stream().limit(Reading.LISTED_PROBLEMS_PER_FILE);
            return new ValidatedLog(match, peer, states.size(), listed.toList());
        }

        private static Stream<StateRef> stateOf(Event event) {
            return switch (event) {
                case Event.Restore restore -> Stream.ofNullable(restore.state());
                case Event.Snapshot snapshot -> Stream.of(snapshot.state());
                case Event.Outcome outcome -> Stream.of(outcome.state());
                default -> Stream.empty();
            };
        }

        List<String> holds() {
            return peer.recording().features().stream()
                    .map(MissingFeature::name)
                    .toList();
        }
    }

    /** A kind of data that a log lacks, what it would unlock, and how to log it. */
    private record MissingFeature(Feature feature, String unlocks, String advice) {
        static List<MissingFeature> of(Recording recording) {
            return Stream.of(Feature.values())
                    .filter(feature -> !recording.holds(feature))
                    .filter(feature -> feature != Feature.PREDICTED_STATES || recording.holds(Feature.STATES))
                    .map(feature -> new MissingFeature(
                            feature, unlocks(feature), recording.format().adviceFor(feature)))
                    .toList();
        }

        static String name(Feature feature) {
            return feature.name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        private static String unlocks(Feature feature) {
            return switch (feature) {
                case HASHES -> "when the game could have noticed a desync, and what its hash misses";
                case STATES -> "the state diff, traces, the map and most causes";
                case PREDICTED_STATES -> "ghosts of what a player saw before a rollback";
                case INPUTS -> "the check that peers used the same inputs";
                case GUESSES -> "the prediction view and miss rates";
                case CONFIRMATIONS -> "comparing up to the last confirmed frame, and ring headroom";
                case ARRIVALS -> "how late each input came, and the check for missed rollbacks";
                case RESTORED_STATES -> "proof of a bad restore";
                case PROBES -> "the system in which a frame first differs";
                case TIMES -> "rates a second and charts over time";
                case COSTS -> "frame cost against its budget";
                case PACKETS -> "traffic and loss";
                case RING_SIZE -> "the snapshot ring at its true size";
                case MATCH_ID -> "telling matches apart in a folder of many";
            };
        }
    }
}
