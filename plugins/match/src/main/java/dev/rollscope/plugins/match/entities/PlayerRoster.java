package dev.rollscope.plugins.match.entities;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.RecordedInputArrivals;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The players of a match.
 *
 * @param avatars the entities that the logs, or the user, assign to a player
 */
public record PlayerRoster(List<String> ids, Map<AttributePath, String> avatars) {
    private static final int SAMPLES = 64;

    public static PlayerRoster of(Match match, Map<AttributePath, String> assigned) {
        Set<String> ids =
                new TreeSet<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
        Map<String, Set<String>> controllers = new HashMap<>();
        for (Peer peer : match.peers()) {
            ids.addAll(peer.recording().header().localPlayers());
            sampleRows(peer.passes().size())
                    .mapToObj(peer.passes()::inputs)
                    .flatMap(inputs -> inputs.players().stream())
                    .forEach(used -> collectPlayer(used.player(), used.value(), ids, controllers));
            RecordedInputArrivals arrivals = peer.recording().arrivals();
            sampleRows(arrivals.size())
                    .forEach(row -> collectPlayer(arrivals.player(row), arrivals.value(row), ids, controllers));
        }
        Map<AttributePath, String> avatars = avatarsNamedInHeaders(match, ids);
        controllers.forEach((node, players) -> {
            if (players.size() == 1) {
                avatars.put(AttributePath.ROOT.key(node), players.iterator().next());
            }
        });
        avatars.putAll(assigned);
        return new PlayerRoster(List.copyOf(ids), avatars);
    }

    private static IntStream sampleRows(int rows) {
        return IntStream.concat(
                IntStream.range(0, Math.min(rows, SAMPLES)),
                IntStream.range(0, rows > SAMPLES ? SAMPLES : 0).map(sample -> rows / SAMPLES * sample));
    }

    /** An input with a node path as its key means that the player controls that node. */
    private static void collectPlayer(
            String player, @Nullable Value input, Set<String> ids, Map<String, Set<String>> controllers) {
        ids.add(player);
        if (input instanceof StructValue struct) {
            struct.keys().stream()
                    .filter(key -> key.contains("/"))
                    .forEach(node -> controllers
                            .computeIfAbsent(node, _ -> new HashSet<>())
                            .add(player));
        }
    }

    /** The entities that a header names after a player. */
    private static Map<AttributePath, String> avatarsNamedInHeaders(Match match, Set<String> ids) {
        Map<String, String> byName = new HashMap<>();
        ids.forEach(id -> byName.put(match.playerName(id), id));
        Map<AttributePath, String> avatars = new HashMap<>();
        for (Peer peer : match.peers()) {
            peer.recording().header().names().forEach((key, name) -> {
                String player = byName.get(name);
                if (player != null && !ids.contains(key)) {
                    pathOf(key).ifPresent(path -> avatars.put(path, player));
                }
            });
        }
        return avatars;
    }

    public static Optional<AttributePath> pathOf(String text) {
        try {
            return Optional.of(AttributePath.parse(text));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /** The name of the node that a player controls, if there is exactly one. */
    public Optional<String> nodeOf(String player) {
        List<String> nodes = avatars.entrySet().stream()
                .filter(avatar -> avatar.getValue().equals(player)
                        && avatar.getKey().steps().size() == 1)
                .map(avatar -> PositionAttributeNameHint.lastSegment(
                        avatar.getKey().steps().getLast().label()))
                .toList();
        return nodes.size() == 1 ? Optional.of(nodes.getFirst()) : Optional.empty();
    }
}
