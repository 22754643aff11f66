package dev.rollscope.adapters.ggpo;

import dev.rollscope.model.Pass;
import dev.rollscope.model.SameMatchEvidence;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The handshakes and input packets that one run sent and received. The log does not name its session. */
final class GgpoMatchEvidence implements SameMatchEvidence {
    /** Below 1, since damage may have taken some of what was said. */
    private static final double MIN_MATCHING_SHARE = 0.8;

    private static final int SIZE_BITS = 16;

    private final String title;
    private final List<String> players;
    private final Map<String, Packets> sentPackets;
    private final Map<String, Packets> receivedPackets;
    private final int newestSent;

    /** For each player, the last input that was taken before giving the player up. */
    private final Map<String, Long> droppedAfter;

    /** Sorted. */
    static final class Packets {
        private final int[] nonces;
        private final int[] inputs;

        Packets(IntSet nonces, IntSet inputs) {
            this.nonces = nonces.intStream().sorted().toArray();
            this.inputs = inputs.intStream().sorted().toArray();
        }
    }

    GgpoMatchEvidence(GgpoSession ggpoSession) {
        title = ggpoSession.id();
        players = ggpoSession.localPlayers();
        sentPackets = ggpoSession.traffic().packets(true);
        receivedPackets = ggpoSession.traffic().packets(false);
        newestSent = ggpoSession.traffic().newestSent();
        droppedAfter = ggpoSession.queues().stream()
                .collect(Collectors.toMap(
                        GgpoInputQueue::player, queue -> queue.droppedAfter().orElse(Pass.MAX_FRAME)));
    }

    static int inputPacket(int firstFrame, int bits) {
        return firstFrame << SIZE_BITS | (bits & ((1 << SIZE_BITS) - 1));
    }

    @Override
    public String title() {
        return title;
    }

    /** Runs of different players that say nothing of each other are just good enough. */
    @Override
    public Link linkTo(SameMatchEvidence evidence) {
        GgpoMatchEvidence other = (GgpoMatchEvidence) evidence;
        if (!Collections.disjoint(players, other.players)) {
            return new OtherMatch("both are of the same player");
        }
        double echo = players.isEmpty() || other.players.isEmpty()
                ? MIN_MATCHING_SHARE
                : DoubleStream.of(matchingShare(other), other.matchingShare(this))
                        .filter(share -> !Double.isNaN(share))
                        .min()
                        .orElse(MIN_MATCHING_SHARE);
        return echo >= MIN_MATCHING_SHARE
                ? new SameMatch(0, 1 - echo)
                : new OtherMatch("one received packets that the other never sent");
    }

    /**
     * How much of what this run heard from the other the other did say, from 0 to 1; NaN if the logs do not tell. A game
     * that never seeds {@code rand} sends the same nonces every time, so input packets count as well.
     */
    private double matchingShare(GgpoMatchEvidence other) {
        Packets received = receivedPackets.get(other.players.getFirst());
        Packets sent = other.sentPackets.get(players.getFirst());
        if (received == null || sent == null) {
            return Double.NaN;
        }
        double nonces = sent.nonces.length == 0 ? Double.NaN : share(Arrays.stream(received.nonces), sent.nonces);
        if (nonces == 0) {
            return 0;
        }
        double inputs = share(
                Arrays.stream(received.inputs).filter(packet -> packet >> SIZE_BITS < other.newestSent), sent.inputs);
        return Double.isNaN(inputs) && nonces > 0 ? 1 : inputs;
    }

    private static double share(IntStream heard, int[] said) {
        return heard.map(word -> Arrays.binarySearch(said, word) >= 0 ? 1 : 0)
                .average()
                .orElse(Double.NaN);
    }

    @Override
    public long lastSharedFrame(List<SameMatchEvidence> session) {
        long last = Pass.MAX_FRAME;
        for (SameMatchEvidence evidence : session) {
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
