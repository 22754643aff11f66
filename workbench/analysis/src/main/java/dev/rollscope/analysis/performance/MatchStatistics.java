package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.metric.MetricValue;
import dev.rollscope.analysis.text.Wording;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The scorecards of one match. As a whole it fares as its worst peer does. */
public record MatchStatistics(@Nullable String match, List<PeerStatistics> peers) {
    /** The peer with the worst value. Where none has one: a peer that could log it, or else the first. */
    public PeerStatistics worst(Metric metric) {
        return peers.stream()
                .filter(card -> card.value(metric) instanceof MetricValue.Known)
                .reduce((a, b) ->
                        metric.isWorse(b.value(metric).orNaN(), a.value(metric).orNaN()) ? b : a)
                .or(() -> peers.stream()
                        .filter(card -> card.value(metric) instanceof MetricValue.Missing)
                        .findFirst())
                .orElse(peers.getFirst());
    }

    public MetricValue value(Metric metric) {
        return worst(metric).value(metric);
    }

    /** Time outranks re-runs, which stand in for it where a log has no costs. */
    public Optional<WorstSecond> worstSecond() {
        return peers.stream()
                .flatMap(card -> card.worstSecond().stream())
                .max(Comparator.comparing(WorstSecond::timed).thenComparingDouble(WorstSecond::work));
    }

    /** What to log for the figures that some peer lacks, a line for each thing to log. */
    public List<String> advice() {
        Map<String, Set<String>> byAdvice = new LinkedHashMap<>();
        for (Metric metric : Metric.values()) {
            for (PeerStatistics card : peers) {
                if (card.value(metric) instanceof MetricValue.Missing(String advice)) {
                    byAdvice.computeIfAbsent(advice, _ -> new LinkedHashSet<>()).add(metric.noun());
                }
            }
        }
        return byAdvice.entrySet().stream()
                .map(entry -> "Missing " + Wording.list(List.copyOf(entry.getValue())) + ". " + entry.getKey())
                .toList();
    }

    /** The milliseconds a frame of each zone, averaged over the peers that log zones. The dearest comes first. */
    public List<PeerStatistics.Zone> zones() {
        long logging = peers.stream().filter(card -> !card.zones().isEmpty()).count();
        Map<String, PeerStatistics.Zone> means = new LinkedHashMap<>();
        peers.stream()
                .flatMap(card -> card.zones().stream())
                .forEach(zone -> means.merge(
                        zone.name(),
                        new PeerStatistics.Zone(zone.name(), zone.firstPass() / logging, zone.resimulation() / logging),
                        (a, b) -> new PeerStatistics.Zone(
                                a.name(), a.firstPass() + b.firstPass(), a.resimulation() + b.resimulation())));
        return means.values().stream()
                .sorted(Comparator.comparingDouble(zone -> -zone.total()))
                .toList();
    }

    public List<String> caveats() {
        return peers.stream()
                .flatMap(card -> card.caveats().stream())
                .distinct()
                .toList();
    }
}
