package dev.rollscope.plugins.network.replication.check;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.PeerDirectory;
import dev.rollscope.plugins.network.replication.PeerReplicationLog;
import dev.rollscope.plugins.network.replication.ReplicationStep;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The frames during which one peer could demonstrably have heard from another. For one thread. */
final class LinkUptime {
    private final FrameSet frames;
    private final List<FrameRange> down;
    private final long end;
    private final boolean hasPackets;

    LinkUptime(Match match, PeerDirectory directory, List<PeerReplicationLog> logs, int sender, int receiver) {
        down = Stream.of(sender, receiver)
                .flatMap(peer -> logs.get(peer).disconnections.stream())
                .filter(disconnection -> concerns(disconnection, match, sender, receiver))
                .map(PeerReplicationLog.Disconnection::frames)
                .toList();
        end = Math.min(logs.get(sender).lastFrame, logs.get(receiver).lastFrame);
        LongArrayList heard = logs.get(receiver).packetFrames.get(directory.peer(sender));
        // Without packets to go by, both peers playing on is the sign that the link works.
        FrameSet signs = heard != null
                ? FrameSet.of(heard.toLongArray())
                : activeFrames(match.peers().get(receiver), logs.get(receiver));
        frames = signs.where(slot -> signs.at(slot) <= end && !isDown(signs.at(slot), signs.at(slot)));
        hasPackets = heard != null;
    }

    private static FrameSet activeFrames(Peer peer, PeerReplicationLog log) {
        return FrameSet.union(List.of(
                peer.frames(),
                FrameSet.of(log.byPath.values().stream()
                        .flatMap(List::stream)
                        .mapToLong(ReplicationStep::frame)
                        .toArray())));
    }

    private static boolean concerns(
            PeerReplicationLog.Disconnection disconnection, Match match, int sender, int receiver) {
        return Optional.ofNullable(disconnection.player())
                .flatMap(match::homeOf)
                .map(home -> match.peers().indexOf(home))
                .map(home -> home == sender || home == receiver)
                .orElse(true);
    }

    boolean isDown(long first, long last) {
        return down.stream().anyMatch(new FrameRange(first, last)::overlaps);
    }

    /** Whether the link worked for so many frames after {@code from}, by {@code until}. */
    boolean worked(long from, long until, long patience) {
        long last = frames.before(Math.min(until, end) + 1).orElse(from);
        long outage = down.stream()
                .mapToLong(range -> Math.max(0, Math.min(last, range.last()) - Math.max(from, range.first())))
                .sum();
        return last - from - outage >= patience && (!hasPackets || frames.countIn(from + 1, last) >= patience / 2);
    }
}
