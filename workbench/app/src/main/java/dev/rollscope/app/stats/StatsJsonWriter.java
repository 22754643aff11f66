package dev.rollscope.app.stats;

import dev.rollscope.analysis.performance.BuildStatistics;
import dev.rollscope.analysis.performance.CostSpikes;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PeerTotals;
import dev.rollscope.analysis.performance.WorstSecond;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.cli.JsonObjectBuilder;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the peers and groups of {@code stats --json}. Scripts depend on its keys: add, never rename. */
final class StatsJsonWriter {
    private StatsJsonWriter() {}

    static Value peers(List<MatchStatistics> matches) {
        Stream<Value> peers =
                matches.stream().flatMap(match -> match.peers().stream().map(stats -> peer(match.match(), stats)));
        return JsonObjectBuilder.list(peers.toList(), peer -> peer);
    }

    private static Value peer(@Nullable String match, PeerStatistics stats) {
        PeerTotals totals = stats.totals();
        FrameRange frames = totals.frames();
        Percentiles cost = totals.cost();
        JsonObjectBuilder figures = new JsonObjectBuilder();
        JsonObjectBuilder missing = new JsonObjectBuilder();
        stats.figures().forEach((figure, value) -> {
            figures.real(figure.key(), value);
            if (value instanceof PerformanceFigureValue.Missing(String advice)) {
                missing.text(figure.key(), advice);
            }
        });
        return new JsonObjectBuilder()
                .text("peer", stats.peer())
                .text("match", match)
                .text("file", stats.file())
                .text("format", stats.format().name())
                .text("build", stats.build())
                .text("platform", stats.platform())
                .whole("firstFrame", frames == null ? null : frames.first())
                .whole("lastFrame", frames == null ? null : frames.last())
                .whole("passes", totals.passes())
                .whole("settled", totals.settled())
                .whole("resimulated", totals.resimulated())
                .whole("rollbacks", totals.rollbacks())
                .whole(
                        "maxDepth",
                        frames == null
                                ? null
                                : stats.value(PerformanceFigure.MAX_DEPTH).orNaN())
                .value("misses", byPlayer(totals.misses(), PeerTotals.Misses::missed))
                .value("guesses", byPlayer(totals.misses(), PeerTotals.Misses::predicted))
                .value("inferredMisses", Value.of(totals.inferredMisses()))
                .real("durationMs", totals.durationMs())
                .value("costMicros", cost == null ? null : ranks(new JsonObjectBuilder(), cost))
                .real("rerunShare", stats.value(PerformanceFigure.RESIMULATION_SHARE))
                .value("sent", traffic(totals.sent()))
                .value("received", traffic(totals.received()))
                .value("advice", advice(totals, stats.format()))
                .value("figures", figures.build())
                .value("missing", missing.build())
                .value("channels", orNull(stats.channels(), StatsJsonWriter::channel))
                .value("zones", orNull(stats.zones(), StatsJsonWriter::zone))
                .value("views", isKnown(stats, PerformanceFigure.RECREATION_SHARE) ? views(stats.views()) : null)
                .value("spikes", isKnown(stats, PerformanceFigure.SPIKE_SHARE) ? spikes(stats.spikes()) : null)
                .value(
                        "worstSecond",
                        stats.worstSecond().map(StatsJsonWriter::worstSecond).orElse(null))
                .value("modelledTimes", Value.of(stats.modelled()))
                .texts("caveats", stats.caveats())
                .build();
    }

    private static boolean isKnown(PeerStatistics stats, PerformanceFigure figure) {
        return stats.value(figure) instanceof PerformanceFigureValue.Known;
    }

    /** What to log for each total that is null. */
    private static Value advice(PeerTotals totals, Format format) {
        JsonObjectBuilder advice = new JsonObjectBuilder();
        Feature missesNeed = totals.missesNeed();
        if (missesNeed != null) {
            advice.text("prediction", format.adviceFor(missesNeed));
        }
        if (totals.durationMs() == null) {
            advice.text("time", format.adviceFor(Feature.TIMES));
        }
        if (totals.cost() == null) {
            advice.text("cost", format.adviceFor(Feature.COSTS));
        }
        if (totals.sent() == null || totals.received() == null) {
            advice.text("traffic", format.adviceFor(Feature.PACKETS));
        }
        return advice.build();
    }

    static Value builds(List<MatchStatistics> matches) {
        return JsonObjectBuilder.list(BuildStatistics.of(matches), StatsJsonWriter::build);
    }

    private static Value build(BuildStatistics build) {
        JsonObjectBuilder figures = new JsonObjectBuilder();
        for (PerformanceFigure figure : PerformanceFigure.values()) {
            figures.value(
                    figure.key(),
                    build.percentiles(figure).map(StatsJsonWriter::spread).orElse(null));
        }
        return new JsonObjectBuilder()
                .text("build", build.build())
                .text("platform", build.platform())
                .text("role", build.role().name().toLowerCase(Locale.ROOT))
                .whole("matches", build.matches())
                .whole("logs", build.logs().size())
                .value("figures", figures.build())
                .texts("caveats", build.pooled().caveats())
                .build();
    }

    private static Value spread(Percentiles spread) {
        return ranks(new JsonObjectBuilder().whole("logs", spread.count()).real("min", spread.min()), spread);
    }

    private static <T> Value orNull(List<T> items, Function<T, Value> toValue) {
        return items.isEmpty() ? Value.NULL : JsonObjectBuilder.list(items, toValue);
    }

    private static Value channel(PeerStatistics.Channel channel) {
        return new JsonObjectBuilder()
                .text("name", channel.name())
                .real(PerformanceFigure.SENT.key(), channel.sent())
                .real(PerformanceFigure.RECEIVED.key(), channel.received())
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

    private static Value byPlayer(
            @Nullable Map<String, PeerTotals.Misses> misses, ToIntFunction<PeerTotals.Misses> count) {
        return misses == null
                ? Value.NULL
                : JsonObjectBuilder.object(misses, each -> new Value.Int(count.applyAsInt(each)));
    }

    private static Value ranks(JsonObjectBuilder fields, Percentiles ranks) {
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
