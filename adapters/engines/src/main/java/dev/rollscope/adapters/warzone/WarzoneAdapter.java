package dev.rollscope.adapters.warzone;

import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each file is one player's trace of one tick. The frame is the game time in milliseconds. */
public final class WarzoneAdapter implements Adapter {
    private static final Format FORMAT = DumpRecordingFactory.format(
            "Warzone 2100 desync log",
            "warzone2100",
            Set.of(Feature.MATCH_ID),
            Map.of(Feature.GUESSES, "Warzone 2100 is lockstep: it never guesses an order."));

    private static final double FRAMES_PER_SECOND = 1_000;

    @Override
    public String name() {
        return "Warzone 2100";
    }

    @Override
    public boolean claims(byte[] head) {
        return DumpLineReader.first(head, 1).stream().anyMatch(line -> line.startsWith(WarzoneTickLog.BEGIN));
    }

    @Override
    public boolean gathersFiles() {
        return true;
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        Map<String, List<WarzoneTickLog>> games = WarzoneMatchSplitter.of(
                DumpRecordingFactory.index(files, reading, file -> WarzoneTickLog.index(file, reading)));
        games.forEach((id, logs) -> {
            Map<List<String>, List<WarzoneTickLog>> peers = peers(logs);
            Map<WarzoneTickLog, WarzoneProbeBuilder> ticks = new HashMap<>();
            for (List<WarzoneTickLog> scope : WarzoneMatchSplitter.scopes(peers)) {
                for (List<WarzoneTickLog> sides :
                        DumpRecordingFactory.group(scope, WarzoneTickLog::time).values()) {
                    WarzoneProbeBuilder builder = new WarzoneProbeBuilder(sides);
                    sides.forEach(side -> ticks.put(side, builder));
                }
            }
            peers.forEach((path, own) -> write(games.size() > 1 ? id : null, path, own, ticks, reading));
        });
    }

    /**
     * Players send their logs to each other, so every player's folder may hold copies of them all. Folders tell peers or
     * matches apart only where that is not so.
     */
    private static Map<List<String>, List<WarzoneTickLog>> peers(List<WarzoneTickLog> logs) {
        Collection<List<WarzoneTickLog>> copies = DumpRecordingFactory.group(
                        logs, log -> log.player() + "@" + log.time())
                .values();
        boolean oneMatch = logs.stream().map(WarzoneTickLog::player).distinct().count() > 1
                && copies.stream()
                        .allMatch(same -> same.stream()
                                        .map(WarzoneTickLog::crc)
                                        .distinct()
                                        .count()
                                == 1);
        List<WarzoneTickLog> fullestFirst = logs.stream()
                .sorted(Comparator.comparingLong(WarzoneTickLog::time).thenComparingInt(log -> -log.entries()))
                .toList();
        Map<List<String>, List<WarzoneTickLog>> peers = new LinkedHashMap<>();
        List<String> folder = logs.getFirst().folder();
        DumpRecordingFactory.group(
                        fullestFirst,
                        log -> oneMatch
                                ? Stream.concat(folder.stream(), Stream.of(log.player()))
                                        .toList()
                                : log.path())
                .forEach((path, own) -> peers.put(
                        path,
                        DumpRecordingFactory.group(own, WarzoneTickLog::time).values().stream()
                                .map(List::getFirst)
                                .toList()));
        return peers;
    }

    private static void write(
            @Nullable String game,
            List<String> path,
            List<WarzoneTickLog> logs,
            Map<WarzoneTickLog, WarzoneProbeBuilder> ticks,
            Reading reading) {
        RecordingHeader.Builder header = new RecordingHeader.Builder();
        header.match = game;
        header.tickRate = OptionalDouble.of(FRAMES_PER_SECOND);
        header.rng = WarzoneStateParser.RNG;
        header.meta = logs.getFirst().meta();
        RecordingWriter writer = DumpRecordingFactory.begin(
                reading, logs.stream().map(WarzoneTickLog::file).toList(), path, FORMAT, header.build());
        writer.declare(Feature.PROBES);
        logs.forEach(log -> writer.add(requireNonNull(ticks.get(log)).pass(log, reading)));
        writer.add(WarzoneFrameText.openEnd(logs));
        writer.publish();
    }
}
