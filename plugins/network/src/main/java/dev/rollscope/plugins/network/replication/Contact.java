package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.Directory;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The frames during which one peer could demonstrably have heard from another. For one thread. */
final class Contact {
    private final Frames frames;
    private final List<FrameRange> down;
    private final long end;
    private final boolean dense;

    Contact(Match match, Directory directory, List<PeerLog> logs, int sender, int receiver) {
        down = Stream.of(sender, receiver)
                .flatMap(peer -> logs.get(peer).absences.stream())
                .filter(absence -> concerns(absence, match, sender, receiver))
                .map(PeerLog.Absence::frames)
                .toList();
        end = Math.min(logs.get(sender).lastFrame, logs.get(receiver).lastFrame);
        LongArrayList heard = logs.get(receiver).heardAt.get(directory.peer(sender));
        // Without packets to go by, both peers playing on is the sign that the link works.
        Frames signs = heard != null
                ? Frames.of(heard.toLongArray())
                : signsOfLife(match.peers().get(receiver), logs.get(receiver));
        frames = signs.where(slot -> signs.at(slot) <= end && !isDown(signs.at(slot), signs.at(slot)));
        dense = heard != null;
    }

    private static Frames signsOfLife(Peer peer, PeerLog log) {
        return Frames.union(List.of(
                peer.frames(),
                Frames.of(log.byPath.values().stream()
                        .flatMap(List::stream)
                        .mapToLong(Hop::frame)
                        .toArray())));
    }

    private static boolean concerns(PeerLog.Absence absence, Match match, int sender, int receiver) {
        return Optional.ofNullable(absence.player())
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
        return last - from - outage >= patience && (!dense || frames.countIn(from + 1, last) >= patience / 2);
    }
}
