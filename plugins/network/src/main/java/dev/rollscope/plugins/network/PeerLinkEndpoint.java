package dev.rollscope.plugins.network;

import dev.rollscope.analysis.match.Match;
import java.util.OptionalInt;

/** One end of a link. {@code peer} is its index in the match, and is empty if its log is missing. */
public record PeerLinkEndpoint(String name, OptionalInt peer) {
    public static PeerLinkEndpoint of(Match match, int peer) {
        return new PeerLinkEndpoint(match.peers().get(peer).name(), OptionalInt.of(peer));
    }

    public boolean is(int index) {
        return peer.isPresent() && peer.getAsInt() == index;
    }
}
