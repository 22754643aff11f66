package dev.rollscope.adapters.ggpo;

import dev.rollscope.model.MatchEvidence;
import dev.rollscope.model.Pass;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The handshakes and input packets that one run sent and received. The log does not name its session. */
final class SessionEvidence implements MatchEvidence {
    /** Below 1, since damage may have taken some of what was said. */
    private static final double ENOUGH_ECHO = 0.8;

    private static final int SIZE_BITS = 16;

    private final String title;
    private final List<String> players;
    private final Map<String, Packets> said;
    private final Map<String, Packets> heard;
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

    SessionEvidence(Run run) {
        title = run.id();
        players = run.localPlayers();
        said = run.traffic().packets(true);
        heard = run.traffic().packets(false);
        newestSent = run.traffic().newestSent();
        droppedAfter = run.queues().stream()
                .collect(Collectors.toMap(
                        InputQueue::player, queue -> queue.droppedAfter().orElse(Pass.MAX_FRAME)));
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
    public Link linkTo(MatchEvidence evidence) {
        SessionEvidence other = (SessionEvidence) evidence;
        if (!Collections.disjoint(players, other.players)) {
            return new OtherMatch("both are of the same player");
        }
        double echo = players.isEmpty() || other.players.isEmpty()
                ? ENOUGH_ECHO
                : DoubleStream.of(echo(other), other.echo(this))
                        .filter(share -> !Double.isNaN(share))
                        .min()
                        .orElse(ENOUGH_ECHO);
        return echo >= ENOUGH_ECHO
                ? new SameMatch(0, 1 - echo)
                : new OtherMatch("one received packets that the other never sent");
    }

    /**
     * How much of what this run heard from the other the other did say, from 0 to 1; NaN if the logs do not tell. A game
     * that never seeds {@code rand} sends the same nonces every time, so input packets count as well.
     */
    private double echo(SessionEvidence other) {
        Packets received = heard.get(other.players.getFirst());
        Packets sent = other.said.get(players.getFirst());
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
    public long lastSharedFrame(List<MatchEvidence> session) {
        long last = Pass.MAX_FRAME;
        for (MatchEvidence evidence : session) {
            SessionEvidence other = (SessionEvidence) evidence;
            long dropped = other.drops(this);
            long dropping = drops(other);
            boolean leftAlone = dropped < Pass.MAX_FRAME && dropping == Pass.MAX_FRAME;
            boolean splitOff = dropping < Pass.MAX_FRAME && companyAfter(dropping) <= other.companyAfter(dropping);
            if (leftAlone || (splitOff && dropped < Pass.MAX_FRAME)) {
                last = Math.min(last, Math.min(dropped, dropping) + 1);
            }
        }
        return last;
    }

    private long drops(SessionEvidence other) {
        return other.players.stream()
                .mapToLong(player -> droppedAfter.getOrDefault(player, Pass.MAX_FRAME))
                .min()
                .orElse(Pass.MAX_FRAME);
    }

    private long companyAfter(long frame) {
        return droppedAfter.values().stream()
                .filter(last -> last > frame + GgpoAdapter.INPUT_RING)
                .count();
    }
}
