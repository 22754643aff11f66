package dev.rollscope.plugins.network.packets;

import dev.rollscope.analysis.performance.sampling.PeerElapsedPlayTime;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.CumulativeFrameTotals;
import dev.rollscope.plugins.network.PeerLinkEndpoint;
import java.util.OptionalDouble;

/**
 * The packets that went one way on one channel. Each is counted at the frame that its sender had reached or, if the
 * sender's log is missing, its receiver.
 *
 * @param name empty if the logs name no channel
 * @param known the packets that are known to be either lost or received
 * @param logsFates whether the receiver ever logs a packet's fate. If not, the late count is unknown.
 * @param bytesInPlay the bytes that were sent during {@code time}
 * @param time the play time of the sender or, if its log is missing, of the receiver
 */
public record OneWayChannelTraffic(
        PeerLinkEndpoint from,
        PeerLinkEndpoint to,
        String name,
        CumulativeFrameTotals packets,
        CumulativeFrameTotals bytes,
        CumulativeFrameTotals known,
        CumulativeFrameTotals lost,
        CumulativeFrameTotals late,
        CumulativeFrameTotals duplicates,
        boolean logsFates,
        CumulativeFrameTotals bytesInPlay,
        PeerElapsedPlayTime time) {
    public boolean knowsLoss() {
        return known.total() > 0;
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
        long count = known.sum(range);
        return count == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) lost.sum(range) / count);
    }

    public OptionalDouble bytesPerSecond(FrameRange range) {
        return time.perSecond((double) bytesInPlay.sum(range), range);
    }
}
