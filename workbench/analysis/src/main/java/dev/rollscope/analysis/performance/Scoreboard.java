package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.text.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The scorecards of one match. As a whole it fares as its worst peer does. */
public record Scoreboard(@Nullable String match, List<Scorecard> peers) {
    /** The peer with the worst value. Where none has one: a peer that could log it, or else the first. */
    public Scorecard worst(Figure figure) {
        return peers.stream()
                .filter(card -> card.amount(figure) instanceof Amount.Known)
                .reduce((a, b) -> figure.isWorse(
                                b.amount(figure).orNaN(), a.amount(figure).orNaN())
                        ? b
                        : a)
                .or(() -> peers.stream()
                        .filter(card -> card.amount(figure) instanceof Amount.Missing)
                        .findFirst())
                .orElse(peers.getFirst());
    }

    public Amount amount(Figure figure) {
        return worst(figure).amount(figure);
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
        for (Figure figure : Figure.values()) {
            for (Scorecard card : peers) {
                if (card.amount(figure) instanceof Amount.Missing(String advice)) {
                    byAdvice.computeIfAbsent(advice, _ -> new LinkedHashSet<>()).add(figure.noun());
                }
            }
        }
        return byAdvice.entrySet().stream()
                .map(entry -> "Missing " + Words.list(List.copyOf(entry.getValue())) + ". " + entry.getKey())
                .toList();
    }

    /** The milliseconds a frame of each zone, averaged over the peers that log zones. The dearest comes first. */
    public List<Scorecard.Zone> zones() {
        long logging = peers.stream().filter(card -> !card.zones().isEmpty()).count();
        Map<String, Scorecard.Zone> means = new LinkedHashMap<>();
        peers.stream()
                .flatMap(card -> card.zones().stream())
                .forEach(zone -> means.merge(
                        zone.name(),
                        new Scorecard.Zone(zone.name(), zone.own() / logging, zone.rerun() / logging),
                        (a, b) -> new Scorecard.Zone(a.name(), a.own() + b.own(), a.rerun() + b.rerun())));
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
