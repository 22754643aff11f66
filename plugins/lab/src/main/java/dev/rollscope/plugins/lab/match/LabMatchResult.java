package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.arena.state.ArenaRules;
import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NamedEnumOption;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a match went, by the lab's own account. None of it is read back from the logs. */
public record LabMatchResult(MatchSettings settings, LabPeerResult server, List<LabPeerResult> clients) {
    public enum Outcome implements NamedEnumOption {
        IN_SYNC,
        DESYNC,
        /** Nothing differed, but some client never got to the end. */
        UNFINISHED
    }

    public Outcome outcome() {
        boolean finished = clients.stream().allMatch(LabPeerResult::finished);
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
                .map(LabPeerResult::name)
                .toList();
    }

    /** The frame on which the fault first took effect: that of the desync, or of the wrong attribute update. */
    public OptionalInt effectFrame() {
        return IntStream.concat(desyncFrame().stream(), server.attributeBugFrames())
                .min();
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
    public List<LabPeerResult> peers() {
        return Stream.concat(Stream.of(server), clients.stream()).toList();
    }

    public long sumOverClients(NetcodeCounters.Count count) {
        return clients.stream().mapToLong(client -> client.count(count)).sum();
    }

    public long largest(NetcodeCounters.Count count) {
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
