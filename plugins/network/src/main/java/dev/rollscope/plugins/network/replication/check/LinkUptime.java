package dev.rollscope.plugins.network.replication.check;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.replication.PeerReplicationLog;
import dev.rollscope.plugins.network.replication.ReplicationStep;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The frames during which the logs show that the link from one peer to another was working. */
final class LinkUptime {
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
                        FrameSet.of(to.steps().mapToLong(ReplicationStep::frame).toArray())));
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
