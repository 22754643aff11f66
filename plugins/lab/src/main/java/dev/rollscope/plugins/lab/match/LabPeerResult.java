package dev.rollscope.plugins.lab.match;

import dev.rollscope.plugins.lab.netcode.game.NetcodeCounters;
import java.io.Serializable;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One peer's result of a match, kept apart from its log.
 *
 * @param digests of each frame as it was first settled, or {@link #UNSETTLED}
 * @param frameNanos the cost of each frame's last pass
 * @param snapshots by frame, without local attributes
 * @param teamKills by this peer's scoreboard
 * @param hashMismatchFrame on the server, the first frame on which a client's hash differed from its own
 * @param attributeBugFrame on the server, the first frame on which a fault lost or misaddressed an attribute update
 */
@SuppressWarnings("ArrayRecordComponent") // Results are never compared with equals.
public record LabPeerResult(
        String name,
        NetcodeCounters counters,
        boolean finished,
        long[] digests,
        long[] frameNanos,
        SortedMap<Integer, byte[]> snapshots,
        long[] teamKills,
        @Nullable Integer hashMismatchFrame,
        @Nullable Integer attributeBugFrame)
        implements Serializable {

    static final long UNSETTLED = 0;

    public long count(NetcodeCounters.Count count) {
        return counters.get(count);
    }

    OptionalInt firstDifferenceFrom(LabPeerResult other) {
        return IntStream.range(0, digests.length)
                .filter(frame -> digests[frame] != other.digests[frame]
                        && digests[frame] != UNSETTLED
                        && other.digests[frame] != UNSETTLED)
                .findFirst();
    }

    /** Whether it has the last frame's snapshot, and all of its snapshots equal the other peer's byte for byte. */
    boolean hasSnapshotsOf(LabPeerResult other) {
        return snapshots.containsKey(digests.length - 1)
                && snapshots.entrySet().stream()
                        .allMatch(kept -> Arrays.equals(kept.getValue(), other.snapshots.get(kept.getKey())));
    }
}
