package dev.rollscope.plugins.triage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Tells which matches lack a peer's log, by comparing each with the others that have as many players. */
final class MissingPeerDetector {
    private final Map<Integer, Usual> byPlayers = new HashMap<>();

    /** How many peers most such matches have, and the names that most of those have. */
    private record Usual(int peers, List<String> names) {}

    /**
     * The logs that a match lacks.
     *
     * @param certain false where only a player has no log, as a bot never has
     */
    record MissingPeers(List<String> peers, boolean certain) {}

    MissingPeerDetector(List<MatchOutcome> outcomes) {
        outcomes.stream()
                .filter(outcome -> outcome.status() != TriageStatus.UNREADABLE)
                .collect(Collectors.groupingBy(outcome -> outcome.players().size()))
                .forEach((players, alike) -> byPlayers.put(players, usual(alike, players > 0)));
    }

    /** Where players are not logged, matches of several sizes are mixed, so it takes a clear majority. */
    private static Usual usual(List<MatchOutcome> alike, boolean playersKnown) {
        int[] rising = alike.stream()
                .mapToInt(outcome -> outcome.peers().size())
                .sorted()
                .toArray();
        int peers = rising[playersKnown ? rising.length / 2 : rising.length / 3];
        List<MatchOutcome> full = alike.stream()
                .filter(outcome -> outcome.peers().size() >= peers)
                .toList();
        Map<String, Long> counts = full.stream()
                .flatMap(outcome -> outcome.peers().stream())
                .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
        counts.values().removeIf(count -> 2 * count <= full.size());
        return new Usual(peers, List.copyOf(counts.keySet()));
    }

    MissingPeers of(MatchOutcome outcome) {
        Usual usual = byPlayers.get(outcome.players().size());
        if (outcome.status() == TriageStatus.UNREADABLE || usual == null) {
            return new MissingPeers(List.of(), false);
        }
        int lacking = Math.max(2, usual.peers) - outcome.peers().size();
        if (lacking <= 0) {
            return new MissingPeers(outcome.playersWithoutLog(), false);
        }
        List<String> names = usual.names.stream()
                .filter(name -> !outcome.peers().contains(name))
                .toList();
        if (names.size() == lacking) {
            return new MissingPeers(names, true);
        }
        return new MissingPeers(
                outcome.playersWithoutLog().isEmpty() ? List.of("another peer") : outcome.playersWithoutLog(), true);
    }
}
