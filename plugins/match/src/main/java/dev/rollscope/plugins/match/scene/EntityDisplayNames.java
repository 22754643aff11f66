package dev.rollscope.plugins.match.scene;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The names of players and entities: the user's, else the logs', else one made from the entity's path. */
public record EntityDisplayNames(MatchAsSeenByPeer world, Map<String, String> given) {
    /** The key under which the user's name for an entity is stored. An avatar shares its player's name. */
    public static String keyOf(EntityIdentity identity) {
        return identity.avatar() ? "player." + identity.player() : "entity." + identity.path();
    }

    public String of(EntityIdentity identity) {
        String player = identity.player();
        if (identity.avatar() && player != null) {
            return ofPlayer(player);
        }
        AttributePath path = identity.path();
        return path == null
                ? identity.label()
                : Optional.ofNullable(given.get(keyOf(identity)))
                        .or(() -> world.match().displayName(path.toString()))
                        .orElse(identity.label());
    }

    public String ofPlayer(String player) {
        return Optional.ofNullable(given.get(keyOf(EntityIdentity.ofPlayer(player))))
                .or(() -> world.match().displayName(player))
                .or(() -> world.players().nodeOf(player))
                .orElseGet(() -> world.match().playerName(player));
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
