package dev.rollscope.analysis;

import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The reasons why a match in which nothing differs still cannot be called in sync, most basic first. */
final class Doubts {
    private static final int NAMED_FILES = 10;

    private final List<Match> all;
    private final List<String> unreadable;

    /** For every match that was found in the logs, and the problems met in reading them. */
    Doubts(List<Match> all, List<Problem> problems) {
        this.all = all;
        unreadable = problems.stream()
                .filter(problem -> problem.severity() == Problem.Severity.UNREADABLE)
                .map(Problem::file)
                .distinct()
                .limit(NAMED_FILES)
                .map(file -> file + " could not be read, so its peer was never compared.")
                .toList();
    }

    List<String> about(Comparison comparison) {
        Match match = comparison.match();
        if (match.hasTooManyPeers()) {
            return List.of("The match has " + Words.count(match.peers().size(), "peer")
                    + ", which is past the limit of " + Match.MAX_PEERS + ".");
        }
        List<String> doubts = new ArrayList<>(match.doubts());
        doubts.addAll(unreadable);
        if (match.peers().size() == 1) {
            if (doubts.isEmpty()) {
                doubts.add(alone(match));
            }
        } else {
            neverCompared(comparison).ifPresent(doubts::add);
        }
        long lastCompared =
                comparison.coverage().map(coverage -> coverage.span().last()).orElse(Long.MIN_VALUE);
        comparison.inputFrame().ifPresent(frame -> {
            if (frame > lastCompared) {
                doubts.add("Real inputs differ at frame " + frame + ", and nothing was compared from there on.");
            }
        });
        for (Peer peer : match.peers()) {
            Losses.hiddenBy(peer, match)
                    .ifPresent(frames ->
                            doubts.add("Records lost from the log of " + peer.name() + " could hide a difference "
                                    + (frames.last() == Pass.MAX_FRAME
                                            ? "from frame " + frames.first() + " on"
                                            : "in " + Words.frames(frames))
                                    + "."));
        }
        comparison
                .framesThat(Agreement.DAMAGED)
                .span()
                .ifPresent(frames -> doubts.add("Damage leaves the states in doubt in " + Words.frames(frames) + "."));
        return doubts;
    }

    private String alone(Match match) {
        String peer = match.peers().getFirst().name();
        Optional<Match> other = all.stream()
                .limit(NAMED_FILES)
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
        return Words.list(match.peerNames()) + " of " + (match.id() == null ? "one with no id" : match.id());
    }

    private static Optional<String> neverCompared(Comparison comparison) {
        List<Peer> left = comparison.neverCompared();
        if (left.isEmpty()) {
            return Optional.empty();
        }
        Optional<Peer> unsettled =
                left.stream().filter(peer -> peer.settledFrames().size() == 0).findFirst();
        if (unsettled.isPresent() && !comparison.match().judgedByInputs()) {
            Peer peer = unsettled.get();
            return Optional.of("The log of " + peer.name() + " was never compared: "
                    + (peer.passes().size() == 0 ? "it holds no pass." : "none of its frames is settled."));
        }
        return Optional.of(
                left.size() == comparison.match().peers().size()
                        ? "The logs have no settled frame with a hash, a state or inputs in common."
                        : "The log of "
                                + Words.list(left.stream().map(Peer::name).toList())
                                + " was never compared: it has no settled hash or state in common with the others.");
    }
}
