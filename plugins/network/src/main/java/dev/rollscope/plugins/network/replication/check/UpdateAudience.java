package dev.rollscope.plugins.network.replication.check;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.plugins.network.PeerDirectory;
import dev.rollscope.plugins.network.replication.ReplicationSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who is meant to get an update, as far as the headers tell. */
record UpdateAudience(Match match, PeerDirectory directory, Map<String, String> teams) {
    enum Answer {
        YES,
        NO,
        UNKNOWN
    }

    static UpdateAudience of(Match match, PeerDirectory directory) {
        Map<String, String> teams = new HashMap<>();
        match.peers().forEach(peer -> peer.recording().header().teams().forEach(teams::putIfAbsent));
        return new UpdateAudience(match, directory, teams);
    }

    Answer includes(ReplicationSchema schema, @Nullable String owner, int client) {
        List<String> players = directory.header(client).localPlayers();
        if (schema.broadcast() == ReplicationSchema.Broadcast.EVERYONE) {
            return Answer.YES;
        }
        if (schema.broadcast() == ReplicationSchema.Broadcast.UNKNOWN || owner == null || players.isEmpty()) {
            return Answer.UNKNOWN;
        }
        if (players.contains(owner)) {
            return Answer.YES;
        }
        if (schema.broadcast() == ReplicationSchema.Broadcast.OWNER) {
            // An id that no header knows may be an entity's, and no player's.
            return isPlayer(owner) ? Answer.NO : Answer.UNKNOWN;
        }
        String team = teams.get(owner);
        if (team != null && players.stream().anyMatch(player -> team.equals(teams.get(player)))) {
            return Answer.YES;
        }
        return team != null && teams.keySet().containsAll(players) ? Answer.NO : Answer.UNKNOWN;
    }

    private boolean isPlayer(String id) {
        return teams.containsKey(id)
                || match.homeOf(id).isPresent()
                || match.peers().stream()
                        .anyMatch(peer -> peer.passes().size() > 0
                                && peer.passes().inputs(0).of(id) != null);
    }
}
