package dev.rollscope.plugins.network.replication.check;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.PeerByNameLookup;
import dev.rollscope.plugins.network.replication.PeerReplicationLog;
import dev.rollscope.plugins.network.replication.ReplicationSchema;
import dev.rollscope.plugins.network.replication.ReplicationStep;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the checks of all attributes share: each peer's log, each link's uptime, and the teams. Not thread-safe. */
final class MatchReplicationLogs {
    /** Whether a client is meant to get an update, as far as the headers say. */
    enum Meant {
        YES,
        NO,
        UNKNOWN
    }

    private record Link(int sender, int receiver) {}

    final Match match;
    final PeerByNameLookup directory;
    final List<PeerReplicationLog> peers = new ArrayList<>();

    /** The header's patterns for which the server sends any attribute at all. */
    final Set<String> relayed = new HashSet<>();

    private final Map<String, String> teams = new HashMap<>();
    private final Map<Link, LinkUptime> uptimes = new HashMap<>();

    MatchReplicationLogs(Match match) {
        this.match = match;
        directory = new PeerByNameLookup(match);
        for (Peer peer : match.peers()) {
            peers.add(new PeerReplicationLog(peers.size(), peer.recording(), directory));
            peer.recording().header().teams().forEach(teams::putIfAbsent);
        }
    }

    LinkUptime uptime(int sender, int receiver) {
        return uptimes.computeIfAbsent(new Link(sender, receiver), _ -> new LinkUptime(this, sender, receiver));
    }

    Meant isMeantFor(int client, ReplicationSchema.Broadcast broadcast, @Nullable String owner) {
        List<String> players = directory.header(client).localPlayers();
        if (broadcast == ReplicationSchema.Broadcast.EVERYONE) {
            return Meant.YES;
        }
        if (broadcast == ReplicationSchema.Broadcast.UNKNOWN || owner == null || players.isEmpty()) {
            return Meant.UNKNOWN;
        }
        if (players.contains(owner)) {
            return Meant.YES;
        }
        if (broadcast == ReplicationSchema.Broadcast.OWNER) {
            // An owner that no log knows as a player may be an entity.
            return isPlayer(owner) ? Meant.NO : Meant.UNKNOWN;
        }
        String team = teams.get(owner);
        if (team != null && players.stream().anyMatch(player -> team.equals(teams.get(player)))) {
            return Meant.YES;
        }
        return team != null && teams.keySet().containsAll(players) ? Meant.NO : Meant.UNKNOWN;
    }

    private boolean isPlayer(String id) {
        return teams.containsKey(id)
                || match.homeOf(id).isPresent()
                || match.peers().stream()
                        .map(Peer::passes)
                        .anyMatch(
                                passes -> passes.size() > 0 && passes.inputs(0).of(id) != null);
    }

    /** The frames during which the logs show that the link from one peer to another was working. */
    static final class LinkUptime {
        private final FrameSet frames;
        private final List<FrameRange> down;
        private final long end;
        private final boolean hasPackets;

        LinkUptime(MatchReplicationLogs logs, int sender, int receiver) {
            PeerReplicationLog from = logs.peers.get(sender);
            PeerReplicationLog to = logs.peers.get(receiver);
            List<Peer> ends =
                    List.of(logs.match.peers().get(sender), logs.match.peers().get(receiver));
            // A server also logs the disconnections of players at other peers, which do not concern this link.
            down = Stream.concat(from.disconnections.stream(), to.disconnections.stream())
                    .filter(each -> each.player()
                            .flatMap(logs.match::homeOf)
                            .map(ends::contains)
                            .orElse(true))
                    .map(PeerReplicationLog.Disconnection::frames)
                    .toList();
            end = Math.min(from.lastFrame, to.lastFrame);
            LongArrayList packets = to.packetFrames.get(logs.directory.peer(sender));
            hasPackets = packets != null;
            // If packets are not logged, the link counts as working while both peers keep playing.
            FrameSet active = packets != null
                    ? FrameSet.of(packets.toLongArray())
                    : FrameSet.union(List.of(
                            ends.getLast().frames(),
                            FrameSet.of(
                                    to.steps().mapToLong(ReplicationStep::frame).toArray())));
            frames = active.where(slot -> active.at(slot) <= end && !isDown(active.at(slot), active.at(slot)));
        }

        boolean isDown(long first, long last) {
            return down.stream().anyMatch(new FrameRange(first, last)::overlaps);
        }

        /** Whether the link worked for at least {@code length} frames between {@code from} and {@code until}. */
        boolean worked(long from, long until, long length) {
            long last = frames.before(Math.min(until, end) + 1).orElse(from);
            long outage = down.stream()
                    .mapToLong(range -> Math.max(0, Math.min(last, range.last()) - Math.max(from, range.first())))
                    .sum();
            return last - from - outage >= length && (!hasPackets || frames.countIn(from + 1, last) >= length / 2);
        }
    }
}
