package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.packets.Channel;
import dev.rollscope.plugins.network.packets.Traffic;
import dev.rollscope.plugins.network.replication.Fault;
import dev.rollscope.plugins.network.replication.Outcome;
import dev.rollscope.plugins.network.replication.Replication;
import dev.rollscope.ui.widget.Banner;
import java.util.Collections;
import java.util.Comparator;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** The gist of a page, in a sentence and a line, and the place that it points to. */
record Summary(Banner.Mood mood, String headline, String detail) {

    static final Summary WAITING =
            new Summary(Banner.Mood.PLAIN, "Reading the network's records", "This takes a moment for a long match.");

    static Summary ofPackets(Survey survey) {
        Traffic traffic = survey.traffic;
        String burst = survey.bursts.stream()
                .findFirst()
                .map(worst -> "The worst burst of rollbacks is on " + survey.nameOf(worst.peer()) + ", "
                        + Words.frames(worst.frames()) + ". " + worst.trouble(traffic))
                .orElse("No burst of rollbacks stands out.");
        if (traffic.channels().size() == Traffic.MOST_CHANNELS) {
            return new Summary(
                    Banner.Mood.PLAIN,
                    "Only the first " + Words.count(Traffic.MOST_CHANNELS, "channel") + " are shown",
                    "A packet's `peer` and `channel` should each take a few values. " + burst);
        }
        if (traffic.channels().isEmpty()) {
            return new Summary(Banner.Mood.PLAIN, "These logs hold no packets", burst);
        }
        long judged = traffic.sum(Channel::judged);
        if (judged == 0) {
            return new Summary(
                    Banner.Mood.PLAIN,
                    Words.count(traffic.sum(Channel::packets), "packet") + ", and the logs do not tell which were lost",
                    burst);
        }
        Channel worst = Collections.max(
                traffic.channels(),
                Comparator.comparingDouble(
                        channel -> channel.loss(FrameRange.ALL).orElse(0)));
        long lost = traffic.sum(Channel::lost);
        return lost == 0
                ? new Summary(Banner.Mood.GOOD, "None of " + Words.count(judged, "packet") + " was lost", burst)
                : new Summary(
                        Banner.Mood.PLAIN,
                        Figures.percent(OptionalDouble.of((double) lost / judged)) + " of "
                                + Words.count(judged, "packet") + " were lost, at worst "
                                + Figures.percent(worst.loss(FrameRange.ALL)) + " on " + worst.title(),
                        burst);
    }

    static Summary ofAttributes(Survey survey) {
        Replication replication = survey.replication;
        if (replication.attributes().isEmpty()) {
            return new Summary(Banner.Mood.PLAIN, "These logs hold no replicated attributes", Replication.ADVICE);
        }
        if (!replication.faults().isEmpty()) {
            Fault first = replication.faults().getFirst();
            int others = replication.faults().size() - 1;
            return survey.document.analysis().complete()
                    ? new Summary(
                            Banner.Mood.BAD,
                            first.title() + (others == 0 ? "" : ", and " + Words.count(others, "more finding")),
                            first.detail())
                    : new Summary(
                            Banner.Mood.PLAIN, "Still reading", "Updates are judged once every log has been read.");
        }
        String counts = survey.outcomes.entrySet().stream()
                .map(count ->
                        Words.number(count.getValue()) + " " + count.getKey().label())
                .collect(Collectors.joining(" · "));
        String lag = survey.lags
                .map(lags ->
                        ". Median lag " + Words.count(lags.median(), "frame") + "; lag is normal here, and no desync.")
                .orElse("");
        boolean whole = replication.unchecked().isEmpty()
                && survey.document.analysis().complete()
                && !survey.outcomes.containsKey(Outcome.IN_GAP)
                && !survey.outcomes.containsKey(Outcome.NOT_LOGGED);
        return new Summary(
                whole ? Banner.Mood.GOOD : Banner.Mood.PLAIN,
                whole
                        ? "No update of " + Words.count(replication.attributes().size(), "attribute")
                                + " was lost or went astray"
                        : "No update is known to be lost, but not all could be checked",
                counts + lag);
    }
}
