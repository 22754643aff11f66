package dev.rollscope.app.trace;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.analysis.trace.Trace;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Session;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.UserException;
import dev.rollscope.api.Workbench;
import dev.rollscope.api.cli.FrameNumber;
import dev.rollscope.api.cli.IgnoreOption;
import dev.rollscope.api.cli.MatchOption;
import dev.rollscope.api.cli.PathArguments;
import dev.rollscope.api.cli.ReadingReport;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.AttributePath;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(description = "Lists one attribute over time on every peer.")
public final class TraceCommand implements Command {
    @Mixin
    PathArguments paths = new PathArguments();

    @Option(
            names = "--path",
            paramLabel = "P",
            required = true,
            description = "The attribute, such as 'units[id=7].x'.")
    AttributePath path = AttributePath.ROOT;

    @Option(names = "--from", paramLabel = "N", converter = FrameNumber.class, description = "The first frame.")
    long from = FrameRange.ALL.first();

    @Option(names = "--to", paramLabel = "N", converter = FrameNumber.class, description = "The last frame.")
    long to = FrameRange.ALL.last();

    @Mixin
    IgnoreOption ignore = new IgnoreOption();

    @Mixin
    MatchOption match = new MatchOption();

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
            throw new UserException("--from " + from + " lies after --to " + to + ".");
        }
        try (Session session = paths.open(workbench, ignore.patterns())) {
            session.read();
            List<Analysis> all = session.analyse();
            Analysis chosen = match.choose(all, paths.given());
            ReadingReport reading = new ReadingReport(chosen.problems(), session.passedOver());
            if (!json) {
                reading.note(terminal);
            }
            if (all.size() > 1) {
                List<Match> matches = all.stream().map(Analysis::match).toList();
                terminal.note("This is " + MatchOption.title(matches, all.indexOf(chosen)) + " of " + all.size()
                        + "; --match shows another.");
            }
            print(chosen.comparison(), reading, terminal);
            return ExitCode.OK;
        }
    }

    private void print(Comparison comparison, ReadingReport reading, Terminal terminal) throws UserException {
        Blocks blocks = new Blocks(comparison, path);
        List<FrameRange> ranges = blocks.covering(new FrameRange(from, to));
        if (ranges.isEmpty()) {
            throw new UserException("No frame lies in that range; the logs span "
                    + comparison.frames().span().map(Words::frames).orElse("no frames") + ".");
        }
        // Settled before the first line, so that an error never follows half a document.
        Trace witness = blocks.firstWithAValue(ranges)
                .or(() -> blocks.firstWithAValue(blocks.covering(FrameRange.ALL)))
                .orElseThrow(() -> new UserException(MissingPath.explain(comparison.match(), path)));
        List<String> peers = comparison.match().peerNames();
        TracePrinter printer = json
                ? new TraceJson(comparison.match(), witness, reading, terminal)
                : csv ? new TraceCsv(peers, terminal) : new TraceText(peers, witness, terminal);
        for (int i = 0; i < ranges.size() && terminal.failure().isEmpty(); i++) {
            printer.print(Row.of(blocks.read(ranges.get(i))));
        }
        printer.finish();
    }
}
