package dev.rollscope.plugins.network.view.model;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.packets.PacketChannel;
import dev.rollscope.plugins.network.packets.PacketTraffic;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.ReplicationFault;
import dev.rollscope.plugins.network.replication.check.ReplicationReport;
import dev.rollscope.ui.widget.HeadlineBanner;
import java.util.Collections;
import java.util.Comparator;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** The gist of a page, in a sentence and a line, and the place that it points to. */
public record NetworkPageSummary(HeadlineBanner.Status mood, String headline, String detail) {

    public static final NetworkPageSummary WAITING = new NetworkPageSummary(
            HeadlineBanner.Status.PLAIN, "Reading the network's records", "This takes a moment for a long match.");

    public static NetworkPageSummary ofPackets(NetworkAnalysis analysis) {
        PacketTraffic traffic = analysis.traffic;
        String burst = analysis.bursts.stream()
                .findFirst()
                .map(worst -> "The worst burst of rollbacks is on " + analysis.nameOf(worst.peer()) + ", "
                        + Wording.frames(worst.frames()) + ". " + worst.describePackets(traffic))
                .orElse("No burst of rollbacks stands out.");
        if (traffic.channels().size() == PacketTraffic.MOST_CHANNELS) {
            return new NetworkPageSummary(
                    HeadlineBanner.Status.PLAIN,
                    "Only the first " + Wording.count(PacketTraffic.MOST_CHANNELS, "channel") + " are shown",
                    "A packet's `peer` and `channel` should each take a few values. " + burst);
        }
        if (traffic.channels().isEmpty()) {
            return new NetworkPageSummary(HeadlineBanner.Status.PLAIN, "These logs hold no packets", burst);
        }
        long judged = traffic.sum(PacketChannel::judged);
        if (judged == 0) {
            return new NetworkPageSummary(
                    HeadlineBanner.Status.PLAIN,
                    Wording.count(traffic.sum(PacketChannel::packets), "packet")
                            + ", and the logs do not tell which were lost",
                    burst);
        }
        PacketChannel worst = Collections.max(
                traffic.channels(),
                Comparator.comparingDouble(
                        channel -> channel.loss(FrameRange.ALL).orElse(0)));
        long lost = traffic.sum(PacketChannel::lost);
        return lost == 0
                ? new NetworkPageSummary(
                        HeadlineBanner.Status.GOOD, "None of " + Wording.count(judged, "packet") + " was lost", burst)
                : new NetworkPageSummary(
                        HeadlineBanner.Status.PLAIN,
                        NetworkNumberFormat.percent(OptionalDouble.of((double) lost / judged)) + " of "
                                + Wording.count(judged, "packet") + " were lost, at worst "
                                + NetworkNumberFormat.percent(worst.loss(FrameRange.ALL)) + " on " + worst.title(),
                        burst);
    }

    public static NetworkPageSummary ofAttributes(NetworkAnalysis analysis) {
        ReplicationReport replication = analysis.replication;
        if (replication.attributes().isEmpty()) {
            return new NetworkPageSummary(
                    HeadlineBanner.Status.PLAIN, "These logs hold no replicated attributes", ReplicationReport.ADVICE);
        }
        if (!replication.faults().isEmpty()) {
            ReplicationFault first = replication.faults().getFirst();
            int others = replication.faults().size() - 1;
            return analysis.document.analysis().complete()
                    ? new NetworkPageSummary(
                            HeadlineBanner.Status.BAD,
                            first.title() + (others == 0 ? "" : ", and " + Wording.count(others, "more finding")),
                            first.detail())
                    : new NetworkPageSummary(
                            HeadlineBanner.Status.PLAIN,
                            "Still reading",
                            "Updates are judged once every log has been read.");
        }
        String counts = analysis.outcomes.entrySet().stream()
                .map(count -> NumberFormatter.whole(count.getValue()) + " "
                        + count.getKey().label())
                .collect(Collectors.joining(" · "));
        String lag = analysis.lags
                .map(lags -> ". Median lag " + Wording.count(lags.median(), "frame")
                        + "; lag is normal here, and no desync.")
                .orElse("");
        boolean whole = replication.unchecked().isEmpty()
                && analysis.document.analysis().complete()
                && !analysis.outcomes.containsKey(DeliveryOutcome.IN_GAP)
                && !analysis.outcomes.containsKey(DeliveryOutcome.NOT_LOGGED);
        return new NetworkPageSummary(
                whole ? HeadlineBanner.Status.GOOD : HeadlineBanner.Status.PLAIN,
                whole
                        ? "No update of "
                                + Wording.count(replication.attributes().size(), "attribute")
                                + " was lost or went astray"
                        : "No update is known to be lost, but not all could be checked",
                counts + lag);
    }
}
