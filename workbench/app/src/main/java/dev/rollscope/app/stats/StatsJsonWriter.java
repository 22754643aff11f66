package dev.rollscope.app.stats;

import dev.rollscope.analysis.performance.CostSpikes;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PeerTotals;
import dev.rollscope.analysis.performance.WorstSecond;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.metric.MetricValue;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The peers of {@code stats --json}. Scripts depend on its keys: add, never rename. */
final class StatsJsonWriter {
    private StatsJsonWriter() {}

    static Value of(List<List<PeerReport>> matches) {
        return JsonObjectBuilder.list(matches.stream().flatMap(List::stream).toList(), StatsJsonWriter::peer);
    }

    private static Value peer(PeerReport report) {
        PeerTotals stats = report.stats();
        PeerStatistics card = report.card();
        Percentiles cost = stats.cost();
        return new JsonObjectBuilder()
                .text("peer", stats.peer())
                .text("match", report.match().id())
                .text("file", card.file())
                .text("format", report.profile().peer().recording().format().name())
                .text("build", card.build())
                .text("platform", card.platform())
                .whole("firstFrame", stats.firstFrame())
                .whole("lastFrame", stats.lastFrame())
                .whole("passes", stats.passes())
                .whole("settled", stats.settled())
                .whole("resimulated", stats.resimulated())
                .whole("rollbacks", stats.rollbacks())
                .whole("maxDepth", stats.maxDepth())
                .value("misses", byPlayer(stats.misses()))
                .value("guesses", byPlayer(stats.guesses()))
                .value("inferredMisses", Value.of(stats.inferredMisses()))
                .real("durationMs", stats.durationMs())
                .value("costMicros", cost == null ? null : ranks(new JsonObjectBuilder(), cost))
                .real("rerunShare", card.value(Metric.RESIMULATION_SHARE))
                .value("sent", traffic(stats.sent()))
                .value("received", traffic(stats.received()))
                .value("advice", JsonObjectBuilder.object(report.advice(), Value.Text::new))
                .value("figures", figures(card))
                .value("missing", missing(card))
                .value("channels", orNull(card.channels(), StatsJsonWriter::channel))
                .value("zones", orNull(card.zones(), StatsJsonWriter::zone))
                .value(
                        "views",
                        card.value(Metric.RECREATION_SHARE) instanceof MetricValue.Known ? views(card.views()) : null)
                .value(
                        "spikes",
                        card.value(Metric.SPIKE_SHARE) instanceof MetricValue.Known ? spikes(card.spikes()) : null)
                .value(
                        "worstSecond",
                        card.worstSecond().map(StatsJsonWriter::worstSecond).orElse(null))
                .value("modelledTimes", Value.of(card.modelled()))
                .texts("caveats", card.caveats())
                .build();
    }

    private static Value figures(PeerStatistics card) {
        JsonObjectBuilder figures = new JsonObjectBuilder();
        card.metrics().forEach((metric, metricValue) -> figures.real(metric.key(), metricValue));
        return figures.build();
    }

    private static Value missing(PeerStatistics card) {
        JsonObjectBuilder missing = new JsonObjectBuilder();
        card.metrics().forEach((metric, metricValue) -> {
            if (metricValue instanceof MetricValue.Missing(String advice)) {
                missing.text(metric.key(), advice);
            }
        });
        return missing.build();
    }

    private static <T> Value orNull(List<T> items, Function<T, Value> toValue) {
        return items.isEmpty() ? Value.NULL : JsonObjectBuilder.list(items, toValue);
    }

    private static Value channel(PeerStatistics.Channel channel) {
        return new JsonObjectBuilder()
                .text("name", channel.name())
                .real(Metric.SENT.key(), channel.sent())
                .real(Metric.RECEIVED.key(), channel.received())
                .build();
    }

    private static Value zone(PeerStatistics.Zone zone) {
        return new JsonObjectBuilder()
                .text("name", zone.name())
                .real("firstPassMs", zone.firstPass())
                .real("rerunMs", zone.resimulation())
                .build();
    }

    private static Value views(PeerStatistics.Views views) {
        return new JsonObjectBuilder()
                .whole("rebinds", views.rebinds())
                .whole("recreations", views.recreations())
                .build();
    }

    private static Value spikes(CostSpikes spikes) {
        return new JsonObjectBuilder()
                .whole("count", spikes.count())
                .whole("period", spikes.period())
                .text("zone", spikes.zone().orElse(null))
                .build();
    }

    private static Value worstSecond(WorstSecond second) {
        return new JsonObjectBuilder()
                .whole("firstFrame", second.frames().first())
                .whole("lastFrame", second.frames().last())
                .whole("peakFrame", second.peakFrame())
                .text("unit", second.timed() ? "ms" : "re-runs")
                .real("work", second.work())
                .real("usual", second.usual())
                .text("cause", second.cause())
                .build();
    }

    private static Value byPlayer(@Nullable Map<String, Integer> counts) {
        return counts == null ? Value.NULL : JsonObjectBuilder.object(counts, count -> new Value.Int(count));
    }

    static Value ranks(JsonObjectBuilder fields, Percentiles ranks) {
        return fields.real("p50", ranks.p50())
                .real("p95", ranks.p95())
                .real("p99", ranks.p99())
                .real("max", ranks.max())
                .build();
    }

    private static Value traffic(PeerTotals.@Nullable Traffic traffic) {
        return traffic == null
                ? Value.NULL
                : new JsonObjectBuilder()
                        .whole("packets", traffic.packets())
                        .whole("bytes", traffic.bytes())
                        .build();
    }
}
