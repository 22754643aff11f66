package dev.rollscope.plugins.network.packets;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.PeerDirectory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds the bursts of rollbacks in a match, and looks at the packets of each. */
public final class RollbackBurstFinder {
    public static final int MAX_LISTED = 40;

    /** A burst re-runs this many times the frames of the peer's average half second, or is twice as deep as usual. */
    private static final double TIMES_AVERAGE = 2.5;

    private static final int MIN_RESIMULATED = 8;
    /** Standard deviations above a channel's usual loss and lateness, below which a rise is chance. */
    private static final double MIN_DEVIATIONS = 2.5;

    private RollbackBurstFinder() {}

    /** The costliest first. */
    public static List<RollbackBurst> of(Match match, PacketTraffic traffic) {
        long window = Math.max(2, new PeerDirectory(match).framesPerSecond() / 2);
        return IntStream.range(0, match.peers().size())
                .boxed()
                .flatMap(peer -> groupIntoBursts(match.peers().get(peer), window).stream()
                        .map(spell -> burst(peer, spell, traffic)))
                .sorted(Comparator.comparingLong(RollbackBurst::resimulated).reversed())
                .limit(MAX_LISTED)
                .toList();
    }

    private static List<List<Rollback>> groupIntoBursts(Peer peer, long window) {
        List<Rollback> all = peer.rollbacks().all().stream()
                .filter(rollback -> !isRejoin(peer, rollback))
                .sorted(Comparator.comparingLong(rollback -> rollback.frames().last()))
                .toList();
        double usual = (double) all.stream().mapToLong(Rollback::passCount).sum()
                * window
                / Math.max(1, peer.frames().size());
        double threshold = Math.max(MIN_RESIMULATED, TIMES_AVERAGE * usual);
        long deep = Math.max(
                MIN_RESIMULATED,
                2
                        * all.stream()
                                .mapToLong(Rollback::passCount)
                                .sorted()
                                .skip(all.size() / 2)
                                .findFirst()
                                .orElse(0));
        BitSet hot = new BitSet();
        long rerun = 0;
        for (int from = 0, to = 0; to < all.size(); to++) {
            rerun += all.get(to).passCount();
            while (all.get(from).frames().last() <= all.get(to).frames().last() - window) {
                rerun -= all.get(from++).passCount();
            }
            if (rerun >= threshold || all.get(to).passCount() >= deep) {
                hot.set(rerun >= threshold ? from : to, to + 1);
            }
        }
        List<List<Rollback>> spells = new ArrayList<>();
        for (int from = hot.nextSetBit(0), to; from >= 0; from = hot.nextSetBit(to + 1)) {
            to = from;
            for (int next = hot.nextSetBit(to + 1);
                    next >= 0
                            && all.get(next).frames().first()
                                            - all.get(to).frames().last()
                                    <= 2 * window;
                    next = hot.nextSetBit(to + 1)) {
                to = next;
            }
            spells.add(all.subList(from, to + 1));
        }
        return spells;
    }

    private static boolean isRejoin(Peer peer, Rollback rollback) {
        Event.Restore restore = peer.restoreBefore(rollback.firstPass());
        return restore != null && restore.fromServer();
    }

    private static RollbackBurst burst(int peer, List<Rollback> spell, PacketTraffic traffic) {
        Rollback worst = Collections.max(spell, Comparator.comparingLong(Rollback::depth));
        FrameRange frames = new FrameRange(
                spell.stream()
                        .mapToLong(rollback -> rollback.frames().first())
                        .min()
                        .orElseThrow(),
                spell.getLast().frames().last());
        FrameRange lookedAt = RollbackBurst.packetFrames(frames);
        // Through a server, trouble with another player's inputs shows here too.
        Optional<PacketChannel> suspect = worst(
                        traffic,
                        channel -> channel.to().is(peer) || channel.from().is(peer),
                        lookedAt)
                .or(() -> worst(traffic, channel -> traffic.server().equals(Optional.of(channel.to())), lookedAt));
        return new RollbackBurst(
                peer,
                frames,
                spell.size(),
                spell.stream().mapToLong(Rollback::passCount).sum(),
                worst.depth(),
                worst.firstPass(),
                suspect);
    }

    private static Optional<PacketChannel> worst(
            PacketTraffic traffic, Predicate<PacketChannel> wanted, FrameRange frames) {
        return traffic.channels().stream()
                .filter(wanted)
                .max(Comparator.comparingDouble(channel -> deviationsAboveMean(channel, frames)))
                .filter(channel -> deviationsAboveMean(channel, frames) >= MIN_DEVIATIONS);
    }

    private static double deviationsAboveMean(PacketChannel channel, FrameRange frames) {
        double usual = (double) (channel.lost().total() + channel.late().total())
                / Math.max(1, channel.packets().total());
        double expected = usual * channel.packets().sum(frames);
        return (channel.lost().sum(frames) + channel.late().sum(frames) - expected)
                / Math.sqrt(Math.max(expected, 0.5));
    }
}
