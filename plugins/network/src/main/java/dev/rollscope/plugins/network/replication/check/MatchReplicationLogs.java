package dev.rollscope.plugins.network.replication.check;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.plugins.network.PeerDirectory;
import dev.rollscope.plugins.network.replication.PeerReplicationLog;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The logs of a match, as the judging of every attribute needs them. For one thread. */
final class MatchReplicationLogs {
    private record Link(int sender, int receiver) {}

    final Match match;
    final PeerDirectory directory;
    final UpdateAudience audience;
    final List<PeerReplicationLog> peers;
    /** The patterns of which the server passes on anything at all. */
    final Set<String> relayed = new HashSet<>();

    private final Map<Link, LinkUptime> uptimes = new HashMap<>();

    MatchReplicationLogs(Match match) {
        this.match = match;
        directory = new PeerDirectory(match);
        audience = UpdateAudience.of(match, directory);
        peers = IntStream.range(0, match.peers().size())
                .mapToObj(peer ->
                        new PeerReplicationLog(peer, match.peers().get(peer).recording(), directory))
                .toList();
    }

    LinkUptime uptime(int sender, int receiver) {
        return uptimes.computeIfAbsent(
                new Link(sender, receiver), _ -> new LinkUptime(match, directory, peers, sender, receiver));
    }
}
