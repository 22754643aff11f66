package dev.rollscope.lab.match;

import dev.rollscope.lab.arena.ArenaRules;
import dev.rollscope.lab.netcode.Choice;
import dev.rollscope.lab.netcode.Counters;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a match went, by the lab's own account. None of it is read back from the logs. */
public record MatchResult(MatchSettings settings, PeerAccount server, List<PeerAccount> clients) {
    public enum Outcome implements Choice {
        IN_SYNC,
        DESYNC,
        /** Nothing differed, but some client never got to the end. */
        UNFINISHED
    }

    public Outcome outcome() {
        boolean finished = clients.stream().allMatch(PeerAccount::finished);
        if (desyncFrame().isPresent() || (finished && !snapshotsEqual())) {
            return Outcome.DESYNC;
        }
        return finished ? Outcome.IN_SYNC : Outcome.UNFINISHED;
    }

    /** The first frame that a client settled with another shared state or hash than the server. */
    public OptionalInt desyncFrame() {
        return clients.stream()
                .flatMapToInt(client -> client.firstDifferenceFrom(server).stream())
                .min();
    }

    /** The names of the clients that ever differed from the server. */
    public List<String> oddPeers() {
        return clients.stream()
                .filter(client -> client.firstDifferenceFrom(server).isPresent())
                .map(PeerAccount::name)
                .toList();
    }

    /** The frame on which the fault first took effect: that of the desync, or of the wrong attribute update. */
    public OptionalInt effectFrame() {
        return IntStream.concat(desyncFrame().stream(), server.wrongedFrames()).min();
    }

    /** The first frame on which the server's own check of digests failed. */
    public OptionalInt caughtFrame() {
        return server.caughtFrames().min();
    }

    /** Whether every client ended with the server's snapshots. */
    public boolean snapshotsEqual() {
        return clients.stream().allMatch(client -> client.hasSnapshotsOf(server));
    }

    /** The server, and then the clients. */
    public List<PeerAccount> peers() {
        return Stream.concat(Stream.of(server), clients.stream()).toList();
    }

    public long sumOverClients(Counters.Count count) {
        return clients.stream().mapToLong(client -> client.count(count)).sum();
    }

    public long largest(Counters.Count count) {
        return peers().stream().mapToLong(peer -> peer.count(count)).max().orElseThrow();
    }

    /** The hero kills of team 0 or 1, by the server's game. */
    public long score(int team) {
        return IntStream.range(0, settings.players())
                .filter(player -> ArenaRules.teamOf(player) == team)
                .mapToLong(server::kills)
                .sum();
    }
}
