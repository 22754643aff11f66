package dev.rollscope.ui.loading;

import dev.rollscope.analysis.match.Match;
import java.util.Objects;

/** Tells whether a newly read match continues the one that is shown. */
final class SameMatchReloadCheck {
    private SameMatchReloadCheck() {}

    /** Whether they have a recording in common. Peers may have been added. */
    static boolean sharesALog(Match before, Match now) {
        return before.peers().stream()
                .map(peer -> peer.recording().origin())
                .anyMatch(old -> now.peers().stream()
                        .map(peer -> peer.recording().origin())
                        .anyMatch(origin -> origin.ordinal() == old.ordinal()
                                && origin.location().equals(old.location())));
    }

    /** If so, bookmarks and notes carry over. */
    static boolean isSame(Match before, Match now) {
        return sharesALog(before, now) && Objects.equals(before.id(), now.id());
    }

    /** If so, the views need not be built again. */
    static boolean hasOnlyGrown(Match before, Match now) {
        return isSame(before, now) && before.peerNames().equals(now.peerNames());
    }
}
