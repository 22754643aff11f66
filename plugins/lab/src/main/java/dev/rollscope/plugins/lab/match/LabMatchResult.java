package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.match.setup.LabMatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NamedEnumOption;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a match went, as the lab saw it while playing. None of it is read back from the logs.
 *
 * @param peers the server, and then the clients
 */
public record LabMatchResult(LabMatchSettings settings, List<LabPeerResult> peers) {
    public enum Outcome implements NamedEnumOption {
        IN_SYNC,
        DESYNC,
        /** Nothing differed, but some client never got to the end. */
        UNFINISHED
    }

    public LabPeerResult server() {
        return peers.getFirst();
    }

    public List<LabPeerResult> clients() {
        return peers.subList(1, peers.size());
    }

    public Outcome outcome() {
        boolean finished = clients().stream().allMatch(LabPeerResult::finished);
        if (desyncFrame().isPresent() || (finished && !snapshotsEqual())) {
            return Outcome.DESYNC;
        }
        return finished ? Outcome.IN_SYNC : Outcome.UNFINISHED;
    }

    /** The first settled frame on which a client's shared state or hash differs from the server's. */
    public OptionalInt desyncFrame() {
        return clients().stream()
                .flatMapToInt(client -> client.firstDifferenceFrom(server()).stream())
                .min();
    }

    /** The names of the clients that ever differed from the server. */
    public List<String> desyncedPeers() {
        return clients().stream()
                .filter(client -> client.firstDifferenceFrom(server()).isPresent())
                .map(LabPeerResult::name)
                .toList();
    }

    /** The frame on which the fault first took effect: that of the desync, or of the wrong attribute update. */
    public OptionalInt effectFrame() {
        return IntStream.concat(desyncFrame().stream(), streamOf(server().attributeBugFrame()))
                .min();
    }

    /** The first frame on which the server's periodic hash check failed. */
    public OptionalInt serverDetectedFrame() {
        return streamOf(server().hashMismatchFrame()).min();
    }

    private static IntStream streamOf(@Nullable Integer frame) {
        return frame == null ? IntStream.empty() : IntStream.of(frame);
    }

    /** Whether every client ended with the server's snapshots. */
    public boolean snapshotsEqual() {
        return clients().stream().allMatch(client -> client.hasSnapshotsOf(server()));
    }

    public long sumOverClients(NetcodeCounters.Count count) {
        return clients().stream().mapToLong(client -> client.count(count)).sum();
    }

    public long largest(NetcodeCounters.Count count) {
        return peers.stream().mapToLong(peer -> peer.count(count)).max().orElseThrow();
    }
}
