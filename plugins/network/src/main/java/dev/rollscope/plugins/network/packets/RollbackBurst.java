package dev.rollscope.plugins.network.packets;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.FrameRange;
import java.util.Optional;

/**
 * A stretch in which a peer resimulated far more frames than it usually does.
 *
 * @param frames the frames that were resimulated
 * @param worstPass the first pass of the deepest rollback
 * @param suspect the channel whose lost and late packets rose the most at that time, if any rose
 */
public record RollbackBurst(
        int peer,
        FrameRange frames,
        int rollbacks,
        long resimulated,
        long deepest,
        int worstPass,
        Optional<OneWayChannelTraffic> suspect) {
    /**
     * The frames whose packets may have caused it. They start a little earlier, since a packet is missed only after it
     * was sent.
     */
    public FrameRange packetFrames() {
        return packetFrames(frames);
    }

    static FrameRange packetFrames(FrameRange resimulated) {
        return new FrameRange(resimulated.first() - 2, resimulated.last());
    }

    public String summary() {
        return MessagePhrases.count(rollbacks, "rollback") + " resimulated "
                + MessagePhrases.count(resimulated, "frame") + ", up to " + deepest + " at once.";
    }

    /** What happened to the packets meanwhile. It gives counts, and does not claim a cause. */
    public String describePackets(PacketTraffic traffic) {
        if (suspect.isEmpty()) {
            return traffic.channels().stream().anyMatch(channel -> channel.to().is(peer) && channel.knowsLoss())
                    ? "No more packets than usual were lost or late."
                    : "";
        }
        OneWayChannelTraffic channel = suspect.get();
        long lost = channel.lost().sum(packetFrames());
        long late = channel.late().sum(packetFrames());
        String of = " of " + MessagePhrases.count(channel.packets().sum(packetFrames()), "packet");
        if (lost == 0) {
            return channel.title() + " delivered " + late + of + " late.";
        }
        return channel.title() + " lost " + lost + of + " ("
                + NumberFormatter.percent(
                        channel.lost().total(), channel.known().total()) + " over the match)"
                + (late == 0 ? "." : " and delivered " + late + " late.");
    }
}
