package dev.rollscope.adapters.openra;

import dev.rollscope.adapters.support.LostState;
import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.adapters.support.dump.LineParser;
import dev.rollscope.adapters.support.dump.Lines;
import dev.rollscope.adapters.support.dump.Passage;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.Header;
import dev.rollscope.model.Inputs;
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
    private static final Format FORMAT = Dumps.format(
            "OpenRA sync report",
            "openra",
            Set.of(Feature.HASHES),
            Map.of(Feature.GUESSES, "OpenRA is lockstep: it never guesses an order."));

    private static final List<PathPattern> RNG = List.of(PathPattern.parse(WorldParser.RANDOM));

    @Override
    public String name() {
        return "OpenRA";
    }

    @Override
    public boolean claims(byte[] head) {
        return Report.begins(Lines.first(head, Report.HEADER_LINES));
    }

    @Override
    public boolean gathersFiles() {
        return true;
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        List<Report> reports = Dumps.index(files, reading, file -> Report.index(file, reading)).stream()
                .flatMap(List::stream)
                .toList();
        Dumps.group(reports, report -> Optional.ofNullable(report.game()))
                .values()
                .forEach(game -> game.forEach(report -> write(report, game, reading)));
    }

    private static void write(Report report, List<Report> game, Reading reading) {
        Header.Builder header = new Header.Builder();
        header.match = report.game();
        header.peer = peerName(report, game);
        header.meta = report.meta();
        header.rng = RNG;
        RecordingWriter writer = reading.begin(report.origin(), FORMAT);
        writer.describe(header.build());
        Passage world = report.world();
        if (world == null) {
            String message = "the report stops before the end of its traits and effects, so it is not compared";
            writer.add(Dumps.pass(report.frame(), null, LostState.cut(reading, report.file(), message)));
        } else {
            writer.declare(Feature.PROBES);
            writer.add(Dumps.pass(
                    report.frame(),
                    inputs(report, game),
                    report.hash(),
                    world.state(WorldParser::new),
                    () -> world.parse(LineParser.keeping(WorldParser::isHeading).then(WorldParser::probes))));
        }
        writer.publish();
    }

    /** Two clients on one machine share a player's name. A copy of a report keeps it, and so counts as given twice. */
    private static @Nullable String peerName(Report report, List<Report> game) {
        boolean shared = game.stream()
                .anyMatch(other -> Objects.equals(other.player(), report.player())
                        && !other.file().equals(report.file())
                        && other.digest() != report.digest());
        return shared ? null : report.player();
    }

    /** A client whose orders another report lists gave none here. Old releases have no trailer to show the list whole. */
    private static Inputs inputs(Report report, List<Report> game) {
        if (!report.hasTrailer() && (!report.isTerminated() || game.stream().anyMatch(Report::hasTrailer))) {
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
