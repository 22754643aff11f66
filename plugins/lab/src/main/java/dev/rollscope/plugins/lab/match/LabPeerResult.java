package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.arena.ArenaScoreboard;
import dev.rollscope.plugins.lab.netcode.config.MatchLobby;
import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import dev.rollscope.plugins.lab.netcode.peer.NetcodePeer;
import dev.rollscope.plugins.lab.netcode.server.LockstepServer;
import java.io.Serializable;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What is known of one peer when its match has ended. */
public final class LabPeerResult implements Serializable {
    private final String name;
    private final NetcodeCounters counters;
    private final boolean finished;
    private final long[] digests;
    private final long[] nanos;
    /** By frame, without local keys. */
    private final TreeMap<Integer, byte[]> snapshots;
    /** Of the server alone, by player. */
    private final TreeMap<Integer, Integer> caught = new TreeMap<>();

    private final TreeMap<Integer, Integer> attributeBugs = new TreeMap<>();
    private final TreeMap<Integer, Long> kills = new TreeMap<>();

    LabPeerResult(
            MatchLobby lobby,
            int self,
            NetcodePeer peer,
            FrameDigestTracker tracker,
            SortedMap<Integer, byte[]> snapshots) {
        this.snapshots = new TreeMap<>(snapshots);
        name = lobby.nameOf(self);
        counters = peer.counters();
        finished = peer.finished();
        digests = tracker.digests();
        nanos = tracker.nanos();
        for (int player : IntStream.range(0, lobby.players()).toArray()) {
            kills.put(player, peer.attributes().number(ArenaScoreboard.KILLS, player));
            if (peer instanceof LockstepServer server) {
                server.caughtAt(player).ifPresent(frame -> caught.put(player, frame));
                server.attributeBugFrame(player).ifPresent(frame -> attributeBugs.put(player, frame));
            }
        }
    }

    public String name() {
        return name;
    }

    public long count(NetcodeCounters.Count count) {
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

    OptionalInt firstDifferenceFrom(LabPeerResult other) {
        return IntStream.range(0, digests.length)
                .filter(frame -> digests[frame] != other.digests[frame]
                        && digests[frame] != FrameDigestTracker.UNSETTLED
                        && other.digests[frame] != FrameDigestTracker.UNSETTLED)
                .findFirst();
    }

    /** Whether it has the last frame's snapshot, and each one that it has is the other's, byte for byte. */
    boolean hasSnapshotsOf(LabPeerResult other) {
        return snapshots.containsKey(digests.length - 1)
                && snapshots.entrySet().stream()
                        .allMatch(kept -> Arrays.equals(kept.getValue(), other.snapshots.get(kept.getKey())));
    }

    IntStream caughtFrames() {
        return caught.values().stream().mapToInt(Integer::intValue);
    }

    IntStream attributeBugFrames() {
        return attributeBugs.values().stream().mapToInt(Integer::intValue);
    }
}
