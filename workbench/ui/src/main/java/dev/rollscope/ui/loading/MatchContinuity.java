package dev.rollscope.ui.loading;

import dev.rollscope.analysis.match.Match;
import java.util.Objects;

/** How a match that has just been read relates to the one on show. */
final class MatchContinuity {
    private MatchContinuity() {}

    /** The same stretch of the same files, to which more peers may have been added. */
    static boolean sharesALog(Match before, Match now) {
        return before.peers().stream()
                .map(peer -> peer.recording().origin())
                .anyMatch(old -> now.peers().stream()
                        .map(peer -> peer.recording().origin())
                        .anyMatch(origin -> origin.ordinal() == old.ordinal()
                                && origin.location().equals(old.location())));
    }

    /** Bookmarks and notes carry over. */
    static boolean isSame(Match before, Match now) {
        return sharesALog(before, now) && Objects.equals(before.id(), now.id());
    }

    /** The views can stay as they are. */
    static boolean hasOnlyGrown(Match before, Match now) {
        return isSame(before, now) && before.peerNames().equals(now.peerNames());
    }
}
