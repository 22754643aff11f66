package dev.rollscope.adapters.warzone;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each log the id of its game, which the format lacks: the map, and the first tick of the dump. The game never
 * empties its folder, but on a mismatch it dumps two ticks in a row and no more.
 */
final class WarzoneMatchSplitter {
    private static final long TICK_MS = 100;
    private static final int DUMPED_MISMATCHES = 2;

    private WarzoneMatchSplitter() {}

    static Map<String, List<WarzoneTickLog>> of(List<WarzoneTickLog> logs) {
        Map<String, List<WarzoneTickLog>> games = new LinkedHashMap<>();
        for (List<WarzoneTickLog> scope : scopes(DumpRecordingFactory.group(logs, WarzoneTickLog::path))) {
            Map<Long, List<WarzoneTickLog>> ticks = DumpRecordingFactory.group(scope, WarzoneTickLog::time);
            DumpRecordingFactory.group(scope, log -> mapOf(log, ticks))
                    .forEach((map, onMap) -> split(map, onMap, games));
        }
        return games;
    }

    /** Each folder that holds several players' logs stands alone, and those of one player each go together. */
    static Collection<List<WarzoneTickLog>> scopes(Map<List<String>, List<WarzoneTickLog>> byPath) {
        Map<List<String>, List<WarzoneTickLog>> scopes = new LinkedHashMap<>();
        DumpRecordingFactory.group(
                        byPath.entrySet(),
                        player -> player.getKey().subList(0, player.getKey().size() - 1))
                .forEach((folder, players) -> players.forEach(player -> scopes.computeIfAbsent(
                                players.size() > 1 ? folder : List.of(), _ -> new ArrayList<>())
                        .addAll(player.getValue())));
        return scopes.values();
    }

    /** A log that is cut before it names its map takes that of its own tick or the one before. */
    private static String mapOf(WarzoneTickLog log, Map<Long, List<WarzoneTickLog>> ticks) {
        return List.of(
                        List.of(log),
                        ticks.getOrDefault(log.time(), List.of()),
                        ticks.getOrDefault(log.time() - TICK_MS, List.of()))
                .stream()
                .flatMap(List::stream)
                .map(WarzoneTickLog::map)
                .filter(map -> !map.isEmpty())
                .findFirst()
                .orElse("game");
    }

    /** Ticks on which the players agree are of a verbose log, which may have gaps. */
    private static void split(String map, List<WarzoneTickLog> logs, Map<String, List<WarzoneTickLog>> games) {
        List<WarzoneTickLog> game = List.of();
        int mismatches = 0;
        boolean agreed = false;
        for (List<WarzoneTickLog> tick : DumpRecordingFactory.group(
                        logs.stream()
                                .sorted(Comparator.comparingLong(WarzoneTickLog::time))
                                .toList(),
                        WarzoneTickLog::time)
                .values()) {
            long time = tick.getFirst().time();
            boolean follows = !game.isEmpty() && time - game.getLast().time() <= TICK_MS;
            if (!(agreed && (follows || mismatches == 0)) && !(follows && mismatches < DUMPED_MISMATCHES)) {
                game = games.computeIfAbsent(map + " at " + time, _ -> new ArrayList<>());
                mismatches = 0;
                agreed = false;
            }
            game.addAll(tick);
            long crcs = tick.stream().map(WarzoneTickLog::crc).distinct().count();
            mismatches += crcs > 1 ? 1 : 0;
            agreed |= crcs == 1 && tick.size() > 1;
        }
    }
}
