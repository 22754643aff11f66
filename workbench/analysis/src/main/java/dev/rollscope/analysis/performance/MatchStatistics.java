package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.PluginApi;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The statistics of a match's peers. The match's value of a figure is that of its worst peer. */
@PluginApi
public record MatchStatistics(@Nullable String match, List<PeerStatistics> peers) {
    /** The peer with the worst value. If no peer has a value: one that could log it, or else the first. */
    public PeerStatistics worst(PerformanceFigure figure) {
        return peers.stream()
                .filter(peer -> peer.value(figure) instanceof PerformanceFigureValue.Known)
                .reduce((a, b) ->
                        figure.isWorse(b.value(figure).orNaN(), a.value(figure).orNaN()) ? b : a)
                .or(() -> peers.stream()
                        .filter(peer -> peer.value(figure) instanceof PerformanceFigureValue.Missing)
                        .findFirst())
                .orElse(peers.getFirst());
    }

    public PerformanceFigureValue value(PerformanceFigure figure) {
        return worst(figure).value(figure);
    }

    /** The worst over all peers. One that is measured in time wins over one that only counts resimulated frames. */
    public Optional<WorstSecond> worstSecond() {
        return peers.stream()
                .flatMap(peer -> peer.worstSecond().stream())
                .max(Comparator.comparing(WorstSecond::timed).thenComparingDouble(WorstSecond::work));
    }

    /** Advice on what to log for the figures that some peer lacks, with equal advice merged. */
    public List<String> advice() {
        Map<String, Set<String>> byAdvice = new LinkedHashMap<>();
        for (PerformanceFigure figure : PerformanceFigure.values()) {
            for (PeerStatistics peer : peers) {
                if (peer.value(figure) instanceof PerformanceFigureValue.Missing(String advice)) {
                    byAdvice.computeIfAbsent(advice, _ -> new LinkedHashSet<>()).add(figure.noun());
                }
            }
        }
        return byAdvice.entrySet().stream()
                .map(entry -> "Missing " + MessagePhrases.list(List.copyOf(entry.getValue())) + ". " + entry.getKey())
                .toList();
    }

    /** Each zone's milliseconds per frame, averaged over the peers that log zones, costliest first. */
    public List<PeerStatistics.Zone> zones() {
        int logging =
                (int) peers.stream().filter(peer -> !peer.zones().isEmpty()).count();
        Map<String, PeerStatistics.Zone> means = new LinkedHashMap<>();
        peers.forEach(peer ->
                peer.zones().forEach(zone -> means.merge(zone.name(), zone.over(logging), PeerStatistics.Zone::plus)));
        return means.values().stream()
                .sorted(Comparator.comparingDouble(zone -> -zone.total()))
                .toList();
    }

    public List<String> caveats() {
        return peers.stream()
                .flatMap(peer -> peer.caveats().stream())
                .distinct()
                .toList();
    }
}
