package dev.rollscope.app.inspect;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.trace.AttributeValueTrace;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.app.inspect.AttributeTracePrinter.Csv;
import dev.rollscope.app.inspect.AttributeTracePrinter.Json;
import dev.rollscope.app.inspect.AttributeTracePrinter.Row;
import dev.rollscope.app.inspect.AttributeTracePrinter.Text;
import dev.rollscope.cli.FrameArgumentParser;
import dev.rollscope.cli.IgnoreOption;
import dev.rollscope.cli.LogPathArguments;
import dev.rollscope.cli.MatchChoiceOption;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(description = "Lists one attribute over time on every peer.")
public final class AttributeTraceCommand implements Command {
    private static final int SHOWN_KEYS = 12;

    @Mixin
    LogPathArguments paths = new LogPathArguments();

    @Option(
            names = "--path",
            paramLabel = "P",
            required = true,
            description = "The attribute, such as 'units[id=7].x'.")
    AttributePath path = AttributePath.ROOT;

    @Option(names = "--from", paramLabel = "N", converter = FrameArgumentParser.class, description = "The first frame.")
    long from = FrameRange.ALL.first();

    @Option(names = "--to", paramLabel = "N", converter = FrameArgumentParser.class, description = "The last frame.")
    long to = FrameRange.ALL.last();

    @Mixin
    IgnoreOption ignore = new IgnoreOption();

    @Mixin
    MatchChoiceOption match = new MatchChoiceOption();

    @Option(names = "--json", description = "Print one JSON document.")
    boolean json;

    @Option(names = "--csv", description = "Print comma-separated values.")
    boolean csv;

    @Override
    public String name() {
        return "trace";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        if (json && csv) {
            throw new UserException("Give --json or --csv, not both.");
        }
        if (from > to) {
            throw new UserException("--from " + from + " is after --to " + to + ".");
        }
        try (LogSession session = paths.open(workbench, ignore.patterns())) {
            session.read();
            List<MatchAnalysis> all = session.analyse();
            MatchAnalysis chosen = match.choose(all, paths.given());
            ReadProblemsReport reading = new ReadProblemsReport(chosen.problems(), session.passedOver());
            if (!json) {
                reading.printToStandardError(terminal);
            }
            MatchChoiceOption.choiceNote(all, chosen).ifPresent(terminal::note);
            print(chosen.comparison(), reading, terminal);
            return ExitCode.OK;
        }
    }

    private void print(Comparison comparison, ReadProblemsReport reading, Terminal terminal) throws UserException {
        ChunkedAttributeTraceReader blocks = new ChunkedAttributeTraceReader(comparison, path);
        List<FrameRange> ranges = blocks.covering(new FrameRange(from, to));
        if (ranges.isEmpty()) {
            throw new UserException("No frame lies in that range; the logs span "
                    + comparison.frames().span().map(MessagePhrases::frames).orElse("no frames") + ".");
        }
        // Checked before the first line is printed, so that an error never follows half a document.
        AttributeValueTrace sample = blocks.firstWithAValue(ranges)
                .or(() -> blocks.firstWithAValue(blocks.covering(FrameRange.ALL)))
                .orElseThrow(() -> new UserException(explainMissing(comparison.match(), path)));
        List<String> peers = comparison.match().peerNames();
        AttributeTracePrinter printer = json
                ? new Json(comparison.match(), sample, reading, terminal)
                : csv ? new Csv(peers, terminal) : new Text(peers, sample, terminal);
        for (int i = 0; i < ranges.size() && terminal.failure().isEmpty(); i++) {
            printer.print(Row.of(blocks.read(ranges.get(i))));
        }
        printer.finish();
    }

    /** The error for a path that no state has. It lists what a state does hold there, to help with a typo. */
    private static String explainMissing(Match match, AttributePath path) {
        if (!match.anyHolds(Feature.STATES)) {
            return "The logs hold no states to trace. "
                    + match.peers().getFirst().recording().format().adviceFor(Feature.STATES);
        }
        String missing = "No logged state has " + path + ".";
        for (Peer peer : match.peers()) {
            for (int pass = 0; pass < peer.passes().size(); pass++) {
                StateRef state = peer.state(pass);
                if (state != null && !state.isLost()) {
                    return missing + hint(match, state, peer.passes().frame(pass), path);
                }
            }
        }
        return missing;
    }

    private static String hint(Match match, StateRef logged, long frame, AttributePath path) {
        try {
            Value state = match.states().get(logged);
            AttributePath known = path;
            while (known.in(state) == null) {
                known = known.prefix(known.steps().size() - 1);
            }
            return " At frame " + frame + ", " + (known.steps().isEmpty() ? "the state" : known) + " "
                    + contents(Objects.requireNonNull(known.in(state))) + ".";
        } catch (UnreadableException e) {
            return " " + e.problem();
        }
    }

    private static String contents(Value value) {
        return switch (value) {
            case StructValue struct when struct.size() == 0 -> "is empty";
            case StructValue struct ->
                "has "
                        + MessagePhrases.list(
                                MessagePhrases.first(SHOWN_KEYS, struct.keys(), AttributeTraceCommand::spelled));
            case Value.Seq list ->
                "is a list of " + MessagePhrases.count(list.items().size(), "item");
            default -> "is a single value";
        };
    }

    private static String spelled(String key) {
        return AttributePath.ROOT.key(key).toString();
    }
}
