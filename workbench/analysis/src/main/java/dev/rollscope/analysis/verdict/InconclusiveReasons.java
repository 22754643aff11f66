package dev.rollscope.analysis.verdict;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.value.PathPattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The reasons why a match in which nothing differs still cannot be called in sync, most basic first. */
final class InconclusiveReasons {
    private static final int MAX_LISTED = 10;

    private final List<Match> all;
    private final List<String> unreadable;

    /** Takes every match that was found in the logs, and the problems met in reading them. */
    InconclusiveReasons(List<Match> all, List<Problem> problems) {
        this.all = all;
        unreadable = problems.stream()
                .filter(problem -> problem.severity() == Problem.Severity.UNREADABLE)
                .map(Problem::file)
                .distinct()
                .limit(MAX_LISTED)
                .map(file -> file + " could not be read, so its peer was never compared.")
                .toList();
    }

    List<String> forMatch(Comparison comparison) {
        Match match = comparison.match();
        if (match.hasTooManyPeers()) {
            return List.of("The match has " + MessagePhrases.count(match.peers().size(), "peer")
                    + ", which is past the limit of " + Match.MAX_PEERS + ".");
        }
        List<String> doubts = new ArrayList<>(match.doubts());
        doubts.addAll(unreadable);
        if (match.peers().size() == 1) {
            if (doubts.isEmpty()) {
                doubts.add(whyOnlyOnePeer(match));
            }
        } else {
            doubts.addAll(new InSyncEvidenceCheck(comparison).shortcomings());
        }
        long lastCompared =
                comparison.coverage().map(coverage -> coverage.span().last()).orElse(Long.MIN_VALUE);
        comparison.inputFrame().ifPresent(frame -> {
            if (frame > lastCompared) {
                doubts.add("Real inputs differ at frame " + frame + ", and nothing was compared from there on.");
            }
        });
        List<PathPattern> unexplained = comparison.conventions().apparentlyLocal();
        if (!unexplained.isEmpty()) {
            boolean one = unexplained.size() == 1;
            Stream<String> fields = unexplained.stream().limit(MAX_LISTED).map(PathPattern::toString);
            doubts.addFirst(MessagePhrases.list(fields.toList())
                    + (one ? " differs" : " differ")
                    + " from the first state on, though every hash agrees and nothing else follows."
                    + (one ? " If it is" : " If they are")
                    + " meant to differ, say so in the header's `local` or with --ignore.");
        }
        for (Peer peer : match.peers()) {
            peer.uncorrectedFrame().ifPresent(frame -> doubts.add(uncorrected(peer, frame)));
            hiddenByLostRecords(peer, match).ifPresent(frames -> doubts.add(lostRecords(peer, frames)));
        }
        Optional<FrameRange> damaged =
                comparison.framesThat(FrameAgreement.DAMAGED).span();
        damaged.ifPresent(
                span -> doubts.add("Damage leaves the states in doubt in " + MessagePhrases.frames(span) + "."));
        return doubts;
    }

    private static String uncorrected(Peer peer, long frame) {
        return peer.name() + " ran frame " + frame + " on an input that the logs show to be wrong,"
                + " and its log ends while a rollback could still correct that.";
    }

    private static String lostRecords(Peer peer, FrameRange frames) {
        return "Records lost from the log of " + peer.name() + " could hide a difference "
                + (frames.last() == Pass.MAX_FRAME
                        ? "from frame " + frames.first() + " on."
                        : "in " + MessagePhrases.frames(frames) + ".");
    }

    private String whyOnlyOnePeer(Match match) {
        String peer = match.peers().getFirst().name();
        Optional<Match> other = all.stream()
                .limit(MAX_LISTED)
                .filter(candidate -> candidate.peer(peer).isEmpty())
                .findFirst();
        if (other.isPresent()) {
            return "The logs are of different matches: " + describe(match) + ", and " + describe(other.get()) + ".";
        }
        return all.size() > 1
                ? "Only the log of " + peer + " holds this match, so there is nothing to compare it with."
                : "There is only the log of " + peer + "; add another peer's log of this match to compare.";
    }

    private static String describe(Match match) {
        return MessagePhrases.list(match.peerNames()) + " of " + (match.id() == null ? "one with no id" : match.id());
    }

    /** The earliest frames that lost records kept from being compared. Open-ended where both logs lost their end. */
    private static Optional<FrameRange> hiddenByLostRecords(Peer peer, Match match) {
        return match.peers().stream()
                .filter(other -> !other.equals(peer) && !peer.blindSpots().isEmpty())
                .flatMap(other -> settledByOther(peer, other).or(() -> lostByBoth(peer, other)).stream())
                .min(Comparator.comparingLong(FrameRange::first))
                .or(() -> lostSnapshot(peer, match));
    }

    private static Optional<FrameRange> settledByOther(Peer peer, Peer other) {
        FrameSet theirs = other.passes().size() == 0 ? other.frames() : other.settledFrames();
        return peer.blindSpots().stream()
                .map(theirs::within)
                .flatMap(there ->
                        there.where(slot -> peer.settledPass(there.at(slot)).isEmpty()).span().stream())
                .findFirst();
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
