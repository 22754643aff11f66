package dev.rollscope.lab.match;

import dev.rollscope.lab.arena.Scoreboard;
import dev.rollscope.lab.netcode.Counters;
import dev.rollscope.lab.netcode.Lobby;
import dev.rollscope.lab.netcode.peer.Peer;
import dev.rollscope.lab.netcode.server.Server;
import java.io.Serializable;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What is known of one peer when its match has ended. */
public final class PeerAccount implements Serializable {
    private final String name;
    private final Counters counters;
    private final boolean finished;
    private final long[] digests;
    private final long[] nanos;
    /** By frame, without local keys. */
    private final TreeMap<Integer, byte[]> snapshots;
    /** Of the server alone, by player. */
    private final TreeMap<Integer, Integer> caught = new TreeMap<>();

    private final TreeMap<Integer, Integer> wronged = new TreeMap<>();
    private final TreeMap<Integer, Long> kills = new TreeMap<>();

    PeerAccount(Lobby lobby, int self, Peer peer, Witness witness, SortedMap<Integer, byte[]> snapshots) {
        this.snapshots = new TreeMap<>(snapshots);
        name = lobby.nameOf(self);
        counters = peer.counters();
        finished = peer.finished();
        digests = witness.digests();
        nanos = witness.nanos();
        for (int player : IntStream.range(0, lobby.players()).toArray()) {
            kills.put(player, peer.attributes().number(Scoreboard.KILLS, player));
            if (peer instanceof Server server) {
                server.caughtAt(player).ifPresent(frame -> caught.put(player, frame));
                server.wrongedAt(player).ifPresent(frame -> wronged.put(player, frame));
            }
        }
    }

    public String name() {
        return name;
    }

    public long count(Counters.Count count) {
        return counters.get(count);
    }

    /** The cost of each frame's last pass. */
    public LongStream frameNanos() {
        return LongStream.of(nanos);
    }

    /** By this peer's score board. */
    public long kills(int player) {
        return kills.getOrDefault(player, 0L);
    }

    boolean finished() {
        return finished;
    }

    OptionalInt firstDifferenceFrom(PeerAccount other) {
        return IntStream.range(0, digests.length)
                .filter(frame -> digests[frame] != other.digests[frame]
                        && digests[frame] != Witness.UNSETTLED
                        && other.digests[frame] != Witness.UNSETTLED)
                .findFirst();
    }

    /** Whether it has the last frame's snapshot, and each one that it has is the other's, byte for byte. */
    boolean hasSnapshotsOf(PeerAccount other) {
        return snapshots.containsKey(digests.length - 1)
                && snapshots.entrySet().stream()
                        .allMatch(kept -> Arrays.equals(kept.getValue(), other.snapshots.get(kept.getKey())));
    }

    IntStream caughtFrames() {
        return caught.values().stream().mapToInt(Integer::intValue);
    }

    IntStream wrongedFrames() {
        return wronged.values().stream().mapToInt(Integer::intValue);
    }
}
