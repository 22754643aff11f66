package dev.rollscope.app.stats;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.PeerStats;
import dev.rollscope.api.cli.Fields;
import dev.rollscope.api.cli.ReadingReport;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The report of {@code stats --json}. Scripts depend on its keys: add, never rename. */
final class StatsJson {
    private StatsJson() {}

    static Value of(List<Match> matches, ReadingReport reading) {
        List<Figures> peers =
                matches.stream().flatMap(match -> Figures.of(match).stream()).toList();
        return reading.addTo(new Fields().value("peers", Fields.list(peers, StatsJson::peer)))
                .build();
    }

    private static Value peer(Figures figures) {
        PeerStats stats = figures.stats();
        return new Fields()
                .text("peer", stats.peer())
                .text("match", figures.match().id())
                .text("file", figures.peer().recording().origin().file())
                .text("format", figures.peer().recording().format().name())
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
                .value("costMicros", cost(stats.cost()))
                .real("rerunShare", stats.rerunShare())
                .value("sent", traffic(stats.sent()))
                .value("received", traffic(stats.received()))
                .value("advice", Fields.object(figures.advice(), Value.Text::new))
                .build();
    }

    private static Value byPlayer(@Nullable Map<String, Integer> counts) {
        return counts == null ? Value.NULL : Fields.object(counts, count -> new Value.Int(count));
    }

    private static Value cost(PeerStats.@Nullable Percentiles cost) {
        return cost == null
                ? Value.NULL
                : new Fields()
                        .real("p50", cost.p50())
                        .real("p95", cost.p95())
                        .real("p99", cost.p99())
                        .real("max", cost.max())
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
