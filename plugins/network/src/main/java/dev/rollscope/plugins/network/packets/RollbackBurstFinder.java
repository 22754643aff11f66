package dev.rollscope.plugins.network.packets;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.PeerByNameLookup;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds the bursts of rollbacks in a match, and for each the channel whose packets fared worst. */
public final class RollbackBurstFinder {
    public static final int MAX_LISTED = 40;

    /**
     * A burst resimulates this many times the frames of the peer's average half second, or is twice the median depth.
     */
    private static final double TIMES_AVERAGE = 2.5;

    private static final int MIN_RESIMULATED = 8;
    /** A smaller rise in a channel's lost and late packets, in standard deviations, is put down to chance. */
    private static final double MIN_DEVIATIONS = 2.5;

    private RollbackBurstFinder() {}

    /** The burst with the most resimulated frames comes first. */
    public static List<RollbackBurst> of(Match match, PacketTraffic traffic) {
        long window = Math.max(2, new PeerByNameLookup(match).framesPerSecond() / 2);
        return IntStream.range(0, match.peers().size())
                .boxed()
                .flatMap(peer -> groupIntoBursts(match.peers().get(peer), window).stream()
                        .map(rollbacks -> burst(peer, rollbacks, traffic)))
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
        long[] sizes = all.stream().mapToLong(Rollback::passCount).sorted().toArray();
        long deep = Math.max(MIN_RESIMULATED, sizes.length == 0 ? 0 : 2 * sizes[sizes.length / 2]);
        BitSet marked = new BitSet();
        long resimulated = 0;
        for (int from = 0, to = 0; to < all.size(); to++) {
            resimulated += all.get(to).passCount();
            while (all.get(from).frames().last() <= all.get(to).frames().last() - window) {
                resimulated -= all.get(from++).passCount();
            }
            if (resimulated >= threshold || all.get(to).passCount() >= deep) {
                marked.set(resimulated >= threshold ? from : to, to + 1);
            }
        }
        // Marked rollbacks that are at most a second apart form one burst, with all the rollbacks between them.
        List<List<Rollback>> bursts = new ArrayList<>();
        int start = marked.nextSetBit(0);
        for (int at = start; at >= 0; at = marked.nextSetBit(at + 1)) {
            int next = marked.nextSetBit(at + 1);
            if (next < 0
                    || all.get(next).frames().first() - all.get(at).frames().last() > 2 * window) {
                bursts.add(all.subList(start, at + 1));
                start = next;
            }
        }
        return bursts;
    }

    private static boolean isRejoin(Peer peer, Rollback rollback) {
        Event.Restore restore = peer.restoreBefore(rollback.firstPass());
        return restore != null && restore.fromServer();
    }

    private static RollbackBurst burst(int peer, List<Rollback> rollbacks, PacketTraffic traffic) {
        Rollback worst = Collections.max(rollbacks, Comparator.comparingLong(Rollback::depth));
        LongStream starts =
                rollbacks.stream().mapToLong(rollback -> rollback.frames().first());
        FrameRange frames = new FrameRange(
                starts.min().orElseThrow(), rollbacks.getLast().frames().last());
        FrameRange packetFrames = RollbackBurst.packetFrames(frames);
        Predicate<OneWayChannelTraffic> own =
                channel -> channel.to().is(peer) || channel.from().is(peer);
        // Other players' inputs come through the server, so their links to it can be the cause too.
        Optional<OneWayChannelTraffic> suspect = worst(traffic, own, packetFrames)
                .or(() -> worst(traffic, channel -> traffic.server().equals(Optional.of(channel.to())), packetFrames));
        long passes = rollbacks.stream().mapToLong(Rollback::passCount).sum();
        return new RollbackBurst(peer, frames, rollbacks.size(), passes, worst.depth(), worst.firstPass(), suspect);
    }

    private static Optional<OneWayChannelTraffic> worst(
            PacketTraffic traffic, Predicate<OneWayChannelTraffic> wanted, FrameRange frames) {
        return traffic.channels().stream()
                .filter(wanted)
                .max(Comparator.comparingDouble(channel -> deviationsAboveMean(channel, frames)))
                .filter(channel -> deviationsAboveMean(channel, frames) >= MIN_DEVIATIONS);
    }

    private static double deviationsAboveMean(OneWayChannelTraffic channel, FrameRange frames) {
        double usual = (double) (channel.lost().total() + channel.late().total())
                / Math.max(1, channel.packets().total());
        double expected = usual * channel.packets().sum(frames);
        return (channel.lost().sum(frames) + channel.late().sum(frames) - expected)
                / Math.sqrt(Math.max(expected, 0.5));
    }
}
