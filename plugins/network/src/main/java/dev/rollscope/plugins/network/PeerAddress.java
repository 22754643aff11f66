package dev.rollscope.plugins.network;

import dev.rollscope.analysis.match.Match;
import java.util.OptionalInt;

/** One end of a link: a peer of the match, by its index, or somebody whose log is absent. */
public record PeerAddress(String name, OptionalInt peer) {
    public static PeerAddress of(Match match, int peer) {
        return new PeerAddress(match.peers().get(peer).name(), OptionalInt.of(peer));
    }

    public boolean is(int index) {
        return peer.isPresent() && peer.getAsInt() == index;
    }
}
