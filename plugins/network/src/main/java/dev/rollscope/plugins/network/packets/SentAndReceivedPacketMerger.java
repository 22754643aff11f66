package dev.rollscope.plugins.network.packets;

import dev.rollscope.analysis.performance.sampling.PacketLossDetector;
import dev.rollscope.analysis.performance.sampling.PeerElapsedPlayTime;
import dev.rollscope.model.Event;
import dev.rollscope.plugins.network.CumulativeFrameTotals;
import dev.rollscope.plugins.network.PeerLinkEndpoint;
import java.util.ArrayList;
import java.util.List;

/** Merges what the two ends logged of one channel, so that each packet counts once. */
final class SentAndReceivedPacketMerger implements PacketLossDetector.Listener {
    /** One end's records, in log order. */
    static final class End {
        final List<PacketLossDetector.Logged> records = new ArrayList<>();
        final CumulativeFrameTotals.Builder bytesInPlay = new CumulativeFrameTotals.Builder();

        int size() {
            return records.size();
        }
    }

    final End sent = new End();
    final End received = new End();

    private final CumulativeFrameTotals.Builder packets = new CumulativeFrameTotals.Builder();
    private final CumulativeFrameTotals.Builder bytes = new CumulativeFrameTotals.Builder();
    private final CumulativeFrameTotals.Builder judged = new CumulativeFrameTotals.Builder();
    private final CumulativeFrameTotals.Builder lost = new CumulativeFrameTotals.Builder();
    private final CumulativeFrameTotals.Builder late = new CumulativeFrameTotals.Builder();
    private final CumulativeFrameTotals.Builder duplicates = new CumulativeFrameTotals.Builder();

    OneWayChannelTraffic merge(
            PeerLinkEndpoint from,
            PeerLinkEndpoint to,
            String name,
            boolean onlyChannel,
            List<PeerElapsedPlayTime> times) {
        PacketLossDetector.detect(
                new PacketLossDetector.End(sent.records),
                new PacketLossDetector.End(received.records),
                onlyChannel,
                this);
        // As in the performance figures: what the sender sent or, without its log, what came in.
        CumulativeFrameTotals bytesSent = sent.bytesInPlay.build();
        boolean atSender = bytesSent.total() > 0 || received.size() == 0;
        return new OneWayChannelTraffic(
                from,
                to,
                name,
                packets.build(),
                bytes.build(),
                judged.build(),
                lost.build(),
                late.build(),
                duplicates.build(),
                received.records.stream().anyMatch(logged -> logged.packet().fate() != Event.Packet.Fate.OK),
                atSender ? bytesSent : received.bytesInPlay.build(),
                times.get((atSender ? from : to).peer().orElseThrow()));
    }

    @Override
    public void arrival(Event.Packet.Fate fate, long frame) {
        switch (fate) {
            case LATE -> late.add(frame, 1);
            case DUPLICATE -> duplicates.add(frame, 1);
            case OK, LOST -> {}
        }
    }

    @Override
    public void packet(PacketLossDetector.Outcome outcome, long size, long frame, long noticedFrame) {
        packets.add(frame, 1);
        bytes.add(frame, Math.max(0, size));
        if (outcome != PacketLossDetector.Outcome.UNKNOWN) {
            judged.add(frame, 1);
        }
        if (outcome == PacketLossDetector.Outcome.LOST) {
            lost.add(frame, 1);
        }
    }
}
