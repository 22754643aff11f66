package dev.rollscope.app.stats;

import dev.rollscope.analysis.peer.PeerStats;
import dev.rollscope.analysis.peer.Percentiles;
import dev.rollscope.analysis.performance.Amount;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.analysis.performance.Spikes;
import dev.rollscope.analysis.performance.WorstSecond;
import dev.rollscope.api.cli.Fields;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The peers of {@code stats --json}. Scripts depend on its keys: add, never rename. */
final class StatsJson {
    private StatsJson() {}

    static Value of(List<List<PeerReport>> matches) {
        return Fields.list(matches.stream().flatMap(List::stream).toList(), StatsJson::peer);
    }

    private static Value peer(PeerReport report) {
        PeerStats stats = report.stats();
        Scorecard card = report.card();
        Percentiles cost = stats.cost();
        return new Fields()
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
                .value("costMicros", cost == null ? null : ranks(new Fields(), cost))
                .real("rerunShare", card.amount(Figure.RERUN_SHARE))
                .value("sent", traffic(stats.sent()))
                .value("received", traffic(stats.received()))
                .value("advice", Fields.object(report.advice(), Value.Text::new))
                .value("figures", figures(card))
                .value("missing", missing(card))
                .value("channels", orNull(card.channels(), StatsJson::channel))
                .value("zones", orNull(card.zones(), StatsJson::zone))
                .value(
                        "views",
                        card.amount(Figure.RECREATION_SHARE) instanceof Amount.Known ? views(card.views()) : null)
                .value("spikes", card.amount(Figure.SPIKE_SHARE) instanceof Amount.Known ? spikes(card.spikes()) : null)
                .value(
                        "worstSecond",
                        card.worstSecond().map(StatsJson::worstSecond).orElse(null))
                .value("modelledTimes", Value.of(card.modelled()))
                .texts("caveats", card.caveats())
                .build();
    }

    private static Value figures(Scorecard card) {
        Fields figures = new Fields();
        card.figures().forEach((figure, amount) -> figures.real(figure.key(), amount));
        return figures.build();
    }

    private static Value missing(Scorecard card) {
        Fields missing = new Fields();
        card.figures().forEach((figure, amount) -> {
            if (amount instanceof Amount.Missing(String advice)) {
                missing.text(figure.key(), advice);
            }
        });
        return missing.build();
    }

    private static <T> Value orNull(List<T> items, Function<T, Value> toValue) {
        return items.isEmpty() ? Value.NULL : Fields.list(items, toValue);
    }

    private static Value channel(Scorecard.Channel channel) {
        return new Fields()
                .text("name", channel.name())
                .real(Figure.SENT.key(), channel.sent())
                .real(Figure.RECEIVED.key(), channel.received())
                .build();
    }

    private static Value zone(Scorecard.Zone zone) {
        return new Fields()
                .text("name", zone.name())
                .real("firstPassMs", zone.own())
                .real("rerunMs", zone.rerun())
                .build();
    }

    private static Value views(Scorecard.Views views) {
        return new Fields()
                .whole("rebinds", views.rebinds())
                .whole("recreations", views.recreations())
                .build();
    }

    private static Value spikes(Spikes spikes) {
        return new Fields()
                .whole("count", spikes.count())
                .whole("period", spikes.period())
                .text("zone", spikes.zone().orElse(null))
                .build();
    }

    private static Value worstSecond(WorstSecond second) {
        return new Fields()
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
        return counts == null ? Value.NULL : Fields.object(counts, count -> new Value.Int(count));
    }

    static Value ranks(Fields fields, Percentiles ranks) {
        return fields.real("p50", ranks.p50())
                .real("p95", ranks.p95())
                .real("p99", ranks.p99())
                .real("max", ranks.max())
                .build();
    }

    private static Value traffic(PeerStats.@Nullable Traffic traffic) {
        return traffic == null
                ? Value.NULL
                : new Fields()
                        .whole("packets", traffic.packets())
                        .whole("bytes", traffic.bytes())
                        .build();
    }
}
