package dev.rollscope.adapters.openra;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.LostState;
import dev.rollscope.adapters.support.dump.DumpLineParser;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Each report is one peer's account of the one frame on which the game went out of sync. */
public final class OpenRaAdapter implements Adapter {
    private static final Format FORMAT = DumpRecordingFactory.format(
            "OpenRA sync report",
            "openra",
            Set.of(Feature.HASHES),
            Map.of(Feature.GUESSES, "OpenRA is lockstep: it never guesses an order."));

    private static final List<PathPattern> RNG = List.of(PathPattern.parse(OpenRaStateParser.RANDOM));

    @Override
    public String name() {
        return "OpenRA";
    }

    @Override
    public boolean claims(byte[] head) {
        return OpenRaSyncReport.recognises(DumpLineReader.first(head, OpenRaSyncReport.HEADER_LINES));
    }

    @Override
    public boolean gathersFiles() {
        return true;
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        List<OpenRaSyncReport> reports =
                DumpRecordingFactory.index(files, reading, file -> OpenRaSyncReport.index(file, reading)).stream()
                        .flatMap(List::stream)
                        .toList();
        DumpRecordingFactory.group(reports, report -> Optional.ofNullable(report.game()))
                .values()
                .forEach(game -> game.forEach(report -> write(report, game, reading)));
    }

    private static void write(OpenRaSyncReport report, List<OpenRaSyncReport> game, Reading reading) {
        RecordingHeader.Builder header = new RecordingHeader.Builder();
        header.match = report.game();
        header.peer = peerName(report, game);
        header.meta = report.meta();
        header.rng = RNG;
        RecordingWriter writer = reading.begin(report.origin(), FORMAT);
        writer.describe(header.build());
        LogLineRange world = report.world();
        if (world == null) {
            String message = "the report stops before the end of its traits and effects, so it is not compared";
            writer.add(DumpRecordingFactory.pass(report.frame(), null, LostState.cut(reading, report.file(), message)));
        } else {
            writer.declare(Feature.PROBES);
            writer.add(DumpRecordingFactory.pass(
                    report.frame(),
                    inputs(report, game),
                    report.hash(),
                    world.state(OpenRaStateParser::new),
                    () -> world.parse(
                            DumpLineParser.keeping(OpenRaStateParser::isHeading).then(OpenRaStateParser::probes))));
        }
        writer.publish();
    }

    /** Two clients on one machine share a player's name. A copy of a report keeps it, and so counts as given twice. */
    private static @Nullable String peerName(OpenRaSyncReport report, List<OpenRaSyncReport> game) {
        boolean shared = game.stream()
                .anyMatch(other -> Objects.equals(other.player(), report.player())
                        && !other.file().equals(report.file())
                        && other.digest() != report.digest());
        return shared ? null : report.player();
    }

    /** A client whose orders another report lists gave none here. Old releases have no trailer to show the list whole. */
    private static Inputs inputs(OpenRaSyncReport report, List<OpenRaSyncReport> game) {
        if (!report.hasTrailer() && (!report.isTerminated() || game.stream().anyMatch(OpenRaSyncReport::hasTrailer))) {
            return Inputs.NONE;
        }
        return new Inputs(
                game.stream()
                        .flatMap(other -> other.orders().clients().stream())
                        .distinct()
                        .sorted()
                        .map(client -> new Inputs.Used(client, report.orders().of(client), false))
                        .toList(),
                false);
    }
}
