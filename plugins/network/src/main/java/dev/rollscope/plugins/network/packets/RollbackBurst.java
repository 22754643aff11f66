package dev.rollscope.plugins.network.packets;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.FrameRange;
import java.util.Optional;

/**
 * A spell in which a peer re-ran far more frames than it usually does.
 *
 * @param frames those that were re-run
 * @param worstPass the first pass of the deepest rollback
 * @param suspect the channel on which loss and lateness rose the most at that time, if they rose on any
 */
public record RollbackBurst(
        int peer,
        FrameRange frames,
        int rollbacks,
        long resimulated,
        long deepest,
        int worstPass,
        Optional<PacketChannel> suspect) {
    /** A packet is missed a moment after it was sent, so trouble is looked for from just before the re-run frames. */
    public FrameRange packetFrames() {
        return packetFrames(frames);
    }

    static FrameRange packetFrames(FrameRange rerun) {
        return new FrameRange(rerun.first() - 2, rerun.last());
    }

    public String summary() {
        return Wording.count(rollbacks, "rollback") + " re-ran " + Wording.count(resimulated, "frame") + ", up to "
                + deepest + " at once.";
    }

    /** What the packets did meanwhile. It counts, and claims no cause. */
    public String describePackets(PacketTraffic traffic) {
        if (suspect.isEmpty()) {
            return traffic.channels().stream().anyMatch(channel -> channel.to().is(peer) && channel.tellsLoss())
                    ? "Loss and lateness did not stand out then."
                    : "";
        }
        PacketChannel channel = suspect.get();
        long lost = channel.lost().sum(packetFrames());
        long late = channel.late().sum(packetFrames());
        String of = " of " + Wording.count(channel.packets().sum(packetFrames()), "packet");
        if (lost == 0) {
            return channel.title() + " brought " + late + of + " late.";
        }
        return channel.title() + " lost " + lost + of + " ("
                + NumberFormatter.percent(
                        channel.lost().total(), channel.judged().total()) + " over the match)"
                + (late == 0 ? "." : " and brought " + late + " late.");
    }
}
