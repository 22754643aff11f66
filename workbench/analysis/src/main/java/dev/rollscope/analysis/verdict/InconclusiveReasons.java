package dev.rollscope.analysis.verdict;

import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.PathPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
            return List.of("The match has " + Wording.count(match.peers().size(), "peer")
                    + ", which is past the limit of " + Match.MAX_PEERS + ".");
        }
        List<String> doubts = new ArrayList<>(match.doubts());
        doubts.addAll(unreadable);
        if (match.peers().size() == 1) {
            if (doubts.isEmpty()) {
                doubts.add(whyOnlyOnePeer(match));
            }
        } else {
            doubts.addAll(new InSyncEvidence(comparison).shortcomings());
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
            doubts.addFirst(Wording.list(unexplained.stream()
                            .limit(MAX_LISTED)
                            .map(PathPattern::toString)
                            .toList())
                    + (one ? " differs" : " differ")
                    + " from the first state on, though every hash agrees and nothing else follows."
                    + (one ? " If it is" : " If they are")
                    + " meant to differ, say so in the header's `local` or with --ignore.");
        }
        for (Peer peer : match.peers()) {
            peer.uncorrectedFrame()
                    .ifPresent(
                            frame -> doubts.add(
                                    peer.name() + " ran frame " + frame
                                            + " on an input that the logs show to be wrong, and its log ends while a rollback could still correct that."));
            LostRecordCheck.hiddenBy(peer, match)
                    .ifPresent(frames ->
                            doubts.add("Records lost from the log of " + peer.name() + " could hide a difference "
                                    + (frames.last() == Pass.MAX_FRAME
                                            ? "from frame " + frames.first() + " on"
                                            : "in " + Wording.frames(frames))
                                    + "."));
        }
        comparison
                .framesThat(FrameAgreement.DAMAGED)
                .span()
                .ifPresent(
                        frames -> doubts.add("Damage leaves the states in doubt in " + Wording.frames(frames) + "."));
        return doubts;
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
        return Wording.list(match.peerNames()) + " of " + (match.id() == null ? "one with no id" : match.id());
    }
}
