package dev.rollscope.adapters.ggpo;

import dev.rollscope.model.Pass;
import dev.rollscope.model.SameMatchEvidence;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Tells whether two sessions are of one match, by the handshakes and input packets that they exchanged. The log has no
 * match id.
 *
 * @param players the local ones
 * @param sent by the player that they went to; {@code received} is by the player that they came from
 * @param newestSent the newest first frame among the sent input packets
 * @param droppedAfter for each player, the last frame before they were disconnected
 */
record GgpoMatchEvidence(
        String title,
        List<String> players,
        Map<String, Packets> sent,
        Map<String, Packets> received,
        int newestSent,
        Map<String, Long> droppedAfter)
        implements SameMatchEvidence {
    /** Below 1, since a damaged log may lack some of the packets that were sent. */
    private static final double MIN_MATCHING_SHARE = 0.8;

    private static final int SIZE_BITS = 16;

    /** Sorted arrays, which take less memory than sets. */
    static final class Packets {
        private final int[] nonces;
        private final int[] inputs;

        Packets(IntSet nonces, IntSet inputs) {
            this.nonces = nonces.intStream().sorted().toArray();
            this.inputs = inputs.intStream().sorted().toArray();
        }
    }

    /** Identifies an input packet by its first frame and its size. */
    static int inputPacket(int firstFrame, int bits) {
        return firstFrame << SIZE_BITS | (bits & ((1 << SIZE_BITS) - 1));
    }

    /** Sessions of different players whose logs neither confirm nor contradict each other get the weakest link. */
    @Override
    public Link linkTo(SameMatchEvidence evidence) {
        GgpoMatchEvidence other = (GgpoMatchEvidence) evidence;
        if (!Collections.disjoint(players, other.players)) {
            return new OtherMatch("both are of the same player");
        }
        double matching = players.isEmpty() || other.players.isEmpty()
                ? MIN_MATCHING_SHARE
                : DoubleStream.of(matchingShare(other), other.matchingShare(this))
                        .filter(share -> !Double.isNaN(share))
                        .min()
                        .orElse(MIN_MATCHING_SHARE);
        return matching >= MIN_MATCHING_SHARE
                ? new SameMatch(0, 1 - matching)
                : new OtherMatch("one received packets that the other never sent");
    }

    /**
     * The share of the packets received from the other session that it did send, or NaN if the logs do not tell. A game
     * that never seeds {@code rand} sends the same nonces every time, so input packets count as well.
     */
    private double matchingShare(GgpoMatchEvidence other) {
        Packets in = received.get(other.players.getFirst());
        Packets out = other.sent.get(players.getFirst());
        if (in == null || out == null) {
            return Double.NaN;
        }
        double nonces = out.nonces.length == 0 ? Double.NaN : share(Arrays.stream(in.nonces), out.nonces);
        if (nonces == 0) {
            return 0;
        }
        double inputs = share(Arrays.stream(in.inputs).filter(id -> id >> SIZE_BITS < other.newestSent), out.inputs);
        return Double.isNaN(inputs) && nonces > 0 ? 1 : inputs;
    }

    private static double share(IntStream received, int[] sent) {
        return received.map(id -> Arrays.binarySearch(sent, id) >= 0 ? 1 : 0)
                .average()
                .orElse(Double.NaN);
    }

    /** A peer leaves the match when another drops it. If they drop each other, the one with fewer players left does. */
    @Override
    public long lastSharedFrame(List<SameMatchEvidence> match) {
        long last = Pass.MAX_FRAME;
        for (SameMatchEvidence evidence : match) {
            GgpoMatchEvidence other = (GgpoMatchEvidence) evidence;
            long dropped = other.frameOfDropping(this);
            long dropping = frameOfDropping(other);
            boolean leftAlone = dropped < Pass.MAX_FRAME && dropping == Pass.MAX_FRAME;
            boolean splitOff = dropping < Pass.MAX_FRAME
                    && playersConnectedAfter(dropping) <= other.playersConnectedAfter(dropping);
            if (leftAlone || (splitOff && dropped < Pass.MAX_FRAME)) {
                last = Math.min(last, Math.min(dropped, dropping) + 1);
            }
        }
        return last;
    }

    private long frameOfDropping(GgpoMatchEvidence other) {
        return other.players.stream()
                .mapToLong(player -> droppedAfter.getOrDefault(player, Pass.MAX_FRAME))
                .min()
                .orElse(Pass.MAX_FRAME);
    }

    private long playersConnectedAfter(long frame) {
        return droppedAfter.values().stream()
                .filter(last -> last > frame + GgpoAdapter.INPUT_RING)
                .count();
    }
}
