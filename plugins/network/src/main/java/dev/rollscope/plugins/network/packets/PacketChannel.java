package dev.rollscope.plugins.network.packets;

import dev.rollscope.analysis.performance.sampling.PlayTime;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.FrameTotals;
import dev.rollscope.plugins.network.PeerAddress;
import java.util.OptionalDouble;

/**
 * The packets that went one way on one channel, by the frame that their sender had reached or, without its log, their
 * receiver.
 *
 * @param name empty where the logs name no channel
 * @param judged the packets that are known to have been lost or to have arrived
 * @param tellsFates whether the receiver ever logs a fate, without which its silence about lateness means nothing
 * @param bytesInPlay those that went within {@code time}
 * @param time of the sender or, without its log, the receiver
 */
public record PacketChannel(
        PeerAddress from,
        PeerAddress to,
        String name,
        FrameTotals packets,
        FrameTotals bytes,
        FrameTotals judged,
        FrameTotals lost,
        FrameTotals late,
        FrameTotals duplicates,
        boolean tellsFates,
        FrameTotals bytesInPlay,
        PlayTime time) {
    public boolean tellsLoss() {
        return judged.total() > 0;
    }

    /** "server → ann · wifi". */
    public String title() {
        return from.name() + " → " + to.name() + suffix();
    }

    public String suffix() {
        return name.isEmpty() ? "" : " · " + name;
    }

    /** From 0 to 1. */
    public OptionalDouble loss(FrameRange range) {
        long known = judged.sum(range);
        return known == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) lost.sum(range) / known);
    }

    public OptionalDouble bytesPerSecond(FrameRange range) {
        return time.perSecond((double) bytesInPlay.sum(range), range);
    }
}
