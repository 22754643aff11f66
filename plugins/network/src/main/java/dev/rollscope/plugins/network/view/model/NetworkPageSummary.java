package dev.rollscope.plugins.network.view.model;

import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.packets.OneWayChannelTraffic;
import dev.rollscope.plugins.network.packets.PacketTraffic;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.FailedReplicationUpdates;
import dev.rollscope.plugins.network.replication.check.ReplicationReport;
import dev.rollscope.ui.widget.HeadlineBanner.Status;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** What the banner says about a page of the Network perspective. */
public record NetworkPageSummary(Status status, String headline, String detail) {
    public static final NetworkPageSummary WAITING =
            plain("Reading the network records", "This takes a moment for a long match.");

    private static NetworkPageSummary plain(String headline, String detail) {
        return new NetworkPageSummary(Status.PLAIN, headline, detail);
    }

    public static NetworkPageSummary ofPackets(NetworkAnalysis analysis) {
        PacketTraffic traffic = analysis.traffic;
        String burst = analysis.bursts.stream()
                .findFirst()
                .map(worst -> "The worst burst of rollbacks is on " + MessagePhrases.peer(analysis.nameOf(worst.peer()))
                        + ", " + MessagePhrases.frames(worst.frames()) + ". " + worst.describePackets(traffic))
                .orElse("No burst of rollbacks stands out.");
        if (traffic.channels().size() == PacketTraffic.MAX_CHANNELS) {
            return plain(
                    "Only the first " + MessagePhrases.count(PacketTraffic.MAX_CHANNELS, "channel") + " are shown",
                    "A packet's `peer` and `channel` should each have only a few different values. " + burst);
        }
        if (traffic.channels().isEmpty()) {
            return plain("These logs have no packets", burst);
        }
        long known = traffic.sum(OneWayChannelTraffic::known);
        long lost = traffic.sum(OneWayChannelTraffic::lost);
        if (known == 0) {
            String packets = MessagePhrases.count(traffic.sum(OneWayChannelTraffic::packets), "packet");
            return plain(packets + ", but the logs do not say which were lost", burst);
        }
        if (lost == 0) {
            return new NetworkPageSummary(
                    Status.GOOD, "None of " + MessagePhrases.count(known, "packet") + " was lost", burst);
        }
        ToDoubleFunction<OneWayChannelTraffic> loss =
                channel -> channel.loss(FrameRange.ALL).orElse(0);
        OneWayChannelTraffic worst = Collections.max(traffic.channels(), Comparator.comparingDouble(loss));
        String overall = DisplayUnit.SHARE.text((double) lost / known) + " of " + MessagePhrases.count(known, "packet");
        String atWorst = DisplayUnit.SHARE.text(loss.applyAsDouble(worst)) + " on " + worst.title();
        return plain(overall + " were lost, at worst " + atWorst, burst);
    }

    public static NetworkPageSummary ofAttributes(NetworkAnalysis analysis) {
        ReplicationReport replication = analysis.replication;
        boolean complete = analysis.document.analysis().complete();
        if (replication.attributes().isEmpty()) {
            return plain("These logs have no replicated attributes", ReplicationReport.ADVICE);
        }
        if (!replication.faults().isEmpty()) {
            FailedReplicationUpdates first = replication.faults().getFirst();
            int others = replication.faults().size() - 1;
            String more = others == 0 ? "" : ", and " + MessagePhrases.count(others, "more finding");
            return complete
                    ? new NetworkPageSummary(Status.BAD, first.title() + more, first.detail())
                    : plain("Still reading", "Updates are checked once every log has been read.");
        }
        Map<DeliveryOutcome, Long> outcomes = analysis.outcomes;
        String counts = outcomes.entrySet().stream()
                .map(count -> NumberFormatter.whole(count.getValue()) + " "
                        + count.getKey().label())
                .collect(Collectors.joining(" · "));
        String lag = analysis.lags
                .map(lags -> ". Median lag " + MessagePhrases.count((long) lags.p50(), "frame")
                        + ". Lag is normal, and is not a desync.")
                .orElse("");
        boolean allChecked = complete
                && replication.unchecked().isEmpty()
                && !outcomes.containsKey(DeliveryOutcome.IN_GAP)
                && !outcomes.containsKey(DeliveryOutcome.NOT_LOGGED);
        String attributes = MessagePhrases.count(replication.attributes().size(), "attribute");
        return allChecked
                ? new NetworkPageSummary(
                        Status.GOOD, "No update of " + attributes + " was lost or misdirected", counts + lag)
                : plain("No update is known to be lost, but not all could be checked", counts + lag);
    }
}
