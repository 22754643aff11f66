package dev.rollscope.plugins.triage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Tells which matches lack a peer's log, by comparing each with the others that have as many players. */
final class MissingPeerDetector {
    private final Map<Integer, TypicalPeers> byPlayers = new HashMap<>();

    /** The usual number of peers in matches of one size, and the peer names that most of them have. */
    private record TypicalPeers(int peers, List<String> names) {}

    /**
     * The logs that a match lacks.
     *
     * @param certain false if the only evidence is a player without a log, who may be a bot
     */
    record MissingPeers(List<String> peers, boolean certain) {}

    MissingPeerDetector(List<TriageMatchSummary> outcomes) {
        outcomes.stream()
                .filter(outcome -> outcome.status() != TriageStatus.UNREADABLE)
                .collect(Collectors.groupingBy(outcome -> outcome.players().size()))
                .forEach((players, alike) -> byPlayers.put(players, typical(alike, players > 0)));
    }

    /** Uses the median. If players are not logged, matches of several sizes are mixed, so two thirds must agree. */
    private static TypicalPeers typical(List<TriageMatchSummary> alike, boolean playersKnown) {
        int[] rising = alike.stream()
                .mapToInt(outcome -> outcome.peers().size())
                .sorted()
                .toArray();
        int peers = rising[playersKnown ? rising.length / 2 : rising.length / 3];
        List<TriageMatchSummary> full = alike.stream()
                .filter(outcome -> outcome.peers().size() >= peers)
                .toList();
        Map<String, Long> counts = full.stream()
                .flatMap(outcome -> outcome.peers().stream())
                .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
        counts.values().removeIf(count -> 2 * count <= full.size());
        return new TypicalPeers(peers, List.copyOf(counts.keySet()));
    }

    MissingPeers of(TriageMatchSummary outcome) {
        TypicalPeers typicalPeers = byPlayers.get(outcome.players().size());
        if (outcome.status() == TriageStatus.UNREADABLE || typicalPeers == null) {
            return new MissingPeers(List.of(), false);
        }
        int lacking = Math.max(2, typicalPeers.peers) - outcome.peers().size();
        if (lacking <= 0) {
            return new MissingPeers(outcome.playersWithoutLog(), false);
        }
        List<String> names = typicalPeers.names.stream()
                .filter(name -> !outcome.peers().contains(name))
                .toList();
        if (names.size() == lacking) {
            return new MissingPeers(names, true);
        }
        return new MissingPeers(
                outcome.playersWithoutLog().isEmpty() ? List.of("another peer") : outcome.playersWithoutLog(), true);
    }
}
