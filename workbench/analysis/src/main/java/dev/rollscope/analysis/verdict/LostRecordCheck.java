package dev.rollscope.analysis.verdict;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.RecordedEvents;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Finds where lost records kept a peer from being compared with another. */
final class LostRecordCheck {
    private LostRecordCheck() {}

    /** The earliest such frames. The range is open-ended where both logs lost their end. */
    static Optional<FrameRange> hiddenBy(Peer peer, Match match) {
        return match.peers().stream()
                .filter(other -> !other.equals(peer) && !peer.blindSpots().isEmpty())
                .flatMap(other -> settledByOther(peer, other).or(() -> lostByBoth(peer, other)).stream())
                .min(Comparator.comparingLong(FrameRange::first))
                .or(() -> lostSnapshot(peer, match));
    }

    private static Optional<FrameRange> settledByOther(Peer peer, Peer other) {
        FrameSet theirs = other.passes().size() == 0 ? other.frames() : other.settledFrames();
        for (FrameRange spot : peer.blindSpots()) {
            FrameSet there = theirs.within(spot);
            Optional<FrameRange> hidden = there.where(
                            slot -> peer.settledPass(there.at(slot)).isEmpty())
                    .span();
            if (hidden.isPresent()) {
                return hidden;
            }
        }
        return Optional.empty();
    }

    private static Optional<FrameRange> lostByBoth(Peer peer, Peer other) {
        // Stray lines before the first frame are common, so a log that has frame 0 has not lost its start.
        long start = Math.min(0, peer.frames().span().map(FrameRange::first).orElse(0L));
        List<FrameRange> own = inOrder(peer.blindSpots());
        List<FrameRange> theirs = inOrder(other.blindSpots());
        for (int i = 0, j = 0; i < own.size() && j < theirs.size(); ) {
            FrameRange a = own.get(i);
            FrameRange b = theirs.get(j);
            long first = Math.max(start, Math.max(a.first(), b.first()));
            long last = Math.min(a.last(), b.last());
            if (first <= last && peer.settledFrames().countIn(first, last) <= last - first) {
                return Optional.of(new FrameRange(first, last));
            }
            if (a.last() < b.last()) {
                i++;
            } else {
                j++;
            }
        }
        return Optional.empty();
    }

    private static List<FrameRange> inOrder(List<FrameRange> spots) {
        return spots.stream()
                .sorted(Comparator.comparingLong(FrameRange::first))
                .toList();
    }

    /** A snapshot may be written any time after its frame, so any gap may have swallowed a missing one. */
    private static Optional<FrameRange> lostSnapshot(Peer peer, Match match) {
        RecordedEvents events = peer.recording().events();
        if (!events.contains(Event.Gap.class)
                || (peer.recording().holds(Feature.STATES) && !events.contains(Event.Snapshot.class))) {
            return Optional.empty();
        }
        List<Peer> writingLate = match.peers().stream()
                .filter(other -> other.recording().events().contains(Event.Snapshot.class))
                .toList();
        List<Peer> others = writingLate.contains(peer) ? match.peers() : writingLate;
        FrameSet settled = peer.settledFrames();
        return settled.where(slot -> !hasState(peer, settled.at(slot))
                        && others.stream().anyMatch(other -> hasState(other, settled.at(slot))))
                .span();
    }

    private static boolean hasState(Peer peer, long frame) {
        OptionalInt pass = peer.settledPass(frame);
        return pass.isPresent() && peer.state(pass.getAsInt()) != null;
    }
}
