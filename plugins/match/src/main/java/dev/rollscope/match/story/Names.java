package dev.rollscope.match.story;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.match.world.Who;
import dev.rollscope.match.world.World;
import dev.rollscope.model.value.AttributePath;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What players and entities are called: by the user, else by the logs, else after their place in the state. */
public record Names(World world, Map<String, String> given) {
    /** The key under which the user's name for someone is kept. An avatar goes by its player's name. */
    public static String keyOf(Who who) {
        return who.avatar() ? "player." + who.player() : "entity." + who.path();
    }

    public String of(Who who) {
        String player = who.player();
        if (who.avatar() && player != null) {
            return ofPlayer(player);
        }
        AttributePath path = who.path();
        return path == null
                ? who.label()
                : Optional.ofNullable(given.get(keyOf(who)))
                        .or(() -> world.match().displayName(path.toString()))
                        .orElse(who.label());
    }

    public String ofPlayer(String player) {
        return chosenFor(player).orElseGet(() -> world.match().playerName(player));
    }

    private Optional<String> chosenFor(String player) {
        return Optional.ofNullable(given.get(keyOf(Who.ofPlayer(player))))
                .or(() -> world.match().displayName(player))
                .or(() -> world.players().nodeOf(player));
    }

    /** A peer with one player goes by that player's name. */
    public String ofPeer(Peer peer) {
        List<String> local = peer.recording().header().localPlayers();
        return local.size() == 1 ? ofPlayer(local.getFirst()) : peer.name();
    }

    public String viewer() {
        return ofPeer(world.viewer());
    }
}
