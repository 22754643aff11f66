package dev.rollscope.plugins.network;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.RecordingHeader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Finds the peer that a record names, and tells servers from clients. Not thread-safe. */
public final class PeerByNameLookup {
    private static final double DEFAULT_TICK_RATE = 60;

    private final Match match;
    private final List<PeerLinkEndpoint> peers;
    private final List<PeerLinkEndpoint> servers;
    private final Map<String, PeerLinkEndpoint> named = new HashMap<>();

    public PeerByNameLookup(Match match) {
        this.match = match;
        peers = IntStream.range(0, match.peers().size())
                .mapToObj(peer -> PeerLinkEndpoint.of(match, peer))
                .toList();
        servers = peers.stream()
                .filter(peer -> isServer(peer.peer().orElseThrow()))
                .toList();
    }

    public PeerLinkEndpoint peer(int index) {
        return peers.get(index);
    }

    /** Looks up a peer's name or, as some engines log it, the id of one of its players. */
    public PeerLinkEndpoint named(String name) {
        return named.computeIfAbsent(
                name,
                _ -> match.peer(name)
                        .or(() -> match.homeOf(name))
                        .map(peer -> peers.get(match.peers().indexOf(peer)))
                        .orElse(new PeerLinkEndpoint(name, OptionalInt.empty())));
    }

    /** The server, if the logs hold exactly one. */
    public Optional<PeerLinkEndpoint> server() {
        return servers.size() == 1 ? Optional.of(servers.getFirst()) : Optional.empty();
    }

    public boolean isServer(int peer) {
        return header(peer).role() == RecordingHeader.Role.SERVER;
    }

    public boolean isClient(int peer) {
        return header(peer).role() == RecordingHeader.Role.CLIENT;
    }

    public RecordingHeader header(int peer) {
        return match.peers().get(peer).recording().header();
    }

    /** For timeouts only. If no log gives a tick rate, a high one is assumed, which makes timeouts longer in frames. */
    public long framesPerSecond() {
        return Math.clamp(Math.round(match.tickRate().orElse(DEFAULT_TICK_RATE)), 1, 100_000);
    }
}
