package dev.rollscope.adapters.warzone;

import static dev.rollscope.adapters.support.DumpRecordingFactory.group;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Sorts logs into matches and peers. The format has no match id, and the game never empties its folder. But at a desync
 * it dumps exactly two ticks in a row, so a match is identified by its map and its first dumped tick.
 */
final class WarzoneMatchSplitter {
    private static final long TICK_MS = 100;
    private static final int DUMPED_MISMATCHES = 2;

    private WarzoneMatchSplitter() {}

    /** The logs of each match, by an id such as "Rush at 902". */
    static Map<String, List<WarzoneTickLog>> split(List<WarzoneTickLog> logs) {
        Map<String, List<WarzoneTickLog>> matches = new LinkedHashMap<>();
        for (List<WarzoneTickLog> scope : scopes(group(logs, WarzoneTickLog::path))) {
            Map<Long, List<WarzoneTickLog>> ticks = group(scope, WarzoneTickLog::time);
            group(scope, log -> mapOf(log, ticks)).forEach((map, onMap) -> splitByTime(map, onMap, matches));
        }
        return matches;
    }

    /**
     * The logs of each peer in one match, by path. Players send their logs to each other, so every folder may hold
     * copies of them all. If the copies agree, the folders are ignored and the longest copy is used.
     */
    static Map<List<String>, List<WarzoneTickLog>> byPeer(List<WarzoneTickLog> logs) {
        Collection<List<WarzoneTickLog>> copies =
                group(logs, log -> log.player() + "@" + log.time()).values();
        boolean ignoresFolders = group(logs, WarzoneTickLog::player).size() > 1
                && copies.stream().allMatch(same -> distinctCrcs(same) == 1);
        List<WarzoneTickLog> longestFirst = new ArrayList<>(logs);
        longestFirst.sort(Comparator.comparingLong(WarzoneTickLog::time).thenComparingInt(log -> -log.lines()));
        Map<List<String>, List<WarzoneTickLog>> peers = new LinkedHashMap<>();
        for (WarzoneTickLog log : longestFirst) {
            List<String> path = new ArrayList<>((ignoresFolders ? logs.getFirst() : log).path());
            path.set(path.size() - 1, log.player());
            List<WarzoneTickLog> own = peers.computeIfAbsent(path, _ -> new ArrayList<>());
            if (own.isEmpty() || own.getLast().time() != log.time()) {
                own.add(log);
            }
        }
        return peers;
    }

    /** Groups the logs that may be of one match: each folder with several players, and all folders with only one. */
    static Collection<List<WarzoneTickLog>> scopes(Map<List<String>, List<WarzoneTickLog>> byPath) {
        Map<List<String>, List<WarzoneTickLog>> scopes = new LinkedHashMap<>();
        group(byPath.keySet(), path -> path.subList(0, path.size() - 1)).forEach((folder, paths) -> {
            List<WarzoneTickLog> scope =
                    scopes.computeIfAbsent(paths.size() > 1 ? folder : List.of(), _ -> new ArrayList<>());
            paths.forEach(path -> scope.addAll(requireNonNull(byPath.get(path))));
        });
        return scopes.values();
    }

    /** A log that is cut before it names its map takes the map of another log of its tick, or of the tick before. */
    private static String mapOf(WarzoneTickLog log, Map<Long, List<WarzoneTickLog>> ticks) {
        Stream<WarzoneTickLog> others = Stream.of(log.time(), log.time() - TICK_MS)
                .flatMap(time -> ticks.getOrDefault(time, List.of()).stream());
        return Stream.concat(Stream.of(log), others)
                .map(WarzoneTickLog::map)
                .filter(map -> !map.isEmpty())
                .findFirst()
                .orElse("game");
    }

    /** If the players agree on a tick, the game was logging every tick, and its logs may then have gaps. */
    private static void splitByTime(String map, List<WarzoneTickLog> logs, Map<String, List<WarzoneTickLog>> matches) {
        List<WarzoneTickLog> match = List.of();
        int mismatches = 0;
        boolean agreed = false;
        for (List<WarzoneTickLog> tick : new TreeMap<>(group(logs, WarzoneTickLog::time)).values()) {
            long time = tick.getFirst().time();
            boolean follows = !match.isEmpty() && time - match.getLast().time() <= TICK_MS;
            if (!(agreed && (follows || mismatches == 0)) && !(follows && mismatches < DUMPED_MISMATCHES)) {
                match = matches.computeIfAbsent(map + " at " + time, _ -> new ArrayList<>());
                mismatches = 0;
                agreed = false;
            }
            match.addAll(tick);
            mismatches += distinctCrcs(tick) > 1 ? 1 : 0;
            agreed |= distinctCrcs(tick) == 1 && tick.size() > 1;
        }
    }

    private static int distinctCrcs(List<WarzoneTickLog> logs) {
        return group(logs, WarzoneTickLog::crc).size();
    }
}
