package dev.rollscope.adapters.warzone;

import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.adapters.support.dump.Lines;
import dev.rollscope.adapters.support.dump.Whereabouts;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.Header;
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
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;

/** Each file is one player's trace of one tick. The frame is the game time in milliseconds. */
public final class WarzoneAdapter implements Adapter {
    private static final Format FORMAT = Dumps.format(
            "Warzone 2100 desync log",
            "warzone2100",
            Set.of(),
            Map.of(Feature.GUESSES, "Warzone 2100 is lockstep: it never guesses an order."));

    private static final double FRAMES_PER_SECOND = 1_000;

    @Override
    public String name() {
        return "Warzone 2100";
    }

    @Override
    public boolean claims(byte[] head) {
        return Lines.first(head, 1).stream().anyMatch(line -> line.startsWith(TickLog.BEGIN));
    }

    @Override
    public boolean gathersFiles() {
        return true;
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        Map<List<String>, List<TickLog>> peers =
                peers(Dumps.index(files, reading, file -> TickLog.index(file, reading)));
        Map<List<String>, Whereabouts> whose = Whereabouts.of(peers.keySet());
        Function<List<String>, Whereabouts> of = path -> requireNonNull(whose.get(path));
        Dumps.group(peers.keySet(), path -> Optional.ofNullable(of.apply(path).match()))
                .values()
                .forEach(match -> {
                    Map<Long, Tick> ticks = new HashMap<>();
                    Dumps.group(
                                    match.stream()
                                            .flatMap(path -> requireNonNull(peers.get(path)).stream())
                                            .toList(),
                                    TickLog::time)
                            .forEach((time, logs) -> ticks.put(time, new Tick(logs)));
                    match.forEach(path -> write(of.apply(path), requireNonNull(peers.get(path)), ticks, reading));
                });
    }

    /**
     * Players send their logs to each other, so every player's folder may hold copies of them all. Folders tell peers or
     * matches apart only where that is not so.
     */
    private static Map<List<String>, List<TickLog>> peers(List<TickLog> logs) {
        Collection<List<TickLog>> copies =
                Dumps.group(logs, log -> log.player() + "@" + log.time()).values();
        boolean oneMatch = logs.stream().map(TickLog::player).distinct().count() > 1
                && copies.stream()
                        .allMatch(same ->
                                same.stream().map(TickLog::crc).distinct().count() == 1);
        List<TickLog> fullestFirst = logs.stream()
                .sorted(Comparator.comparingLong(TickLog::time).thenComparingInt(log -> -log.entries()))
                .toList();
        Map<List<String>, List<TickLog>> peers = new LinkedHashMap<>();
        Dumps.group(fullestFirst, log -> oneMatch ? List.of(log.player()) : log.path())
                .forEach((path, own) -> peers.put(
                        path,
                        Dumps.group(own, TickLog::time).values().stream()
                                .map(List::getFirst)
                                .toList()));
        return peers;
    }

    private static void write(Whereabouts whose, List<TickLog> logs, Map<Long, Tick> ticks, Reading reading) {
        Header.Builder header = whose.header();
        header.tickRate = OptionalDouble.of(FRAMES_PER_SECOND);
        header.rng = Trace.RNG;
        header.meta = logs.getFirst().meta();
        RecordingWriter writer =
                Dumps.begin(reading, logs.stream().map(TickLog::file).toList(), FORMAT, header.build());
        writer.declare(Feature.PROBES);
        logs.forEach(log -> writer.add(requireNonNull(ticks.get(log.time())).pass(log, reading)));
        writer.add(Entries.openEnd(logs));
        writer.publish();
    }
}
