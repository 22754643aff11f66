package dev.rollscope.plugins.triage;

import dev.rollscope.analysis.text.NumberFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How often the matches of one build or platform desynced.
 *
 * @param value null for the matches whose logs do not say
 * @param decided how many matches are in sync or desynced
 * @param undecided how many are inconclusive or unreadable; they do not count toward the rate
 */
public record DesyncRate(@Nullable String value, int desyncs, int decided, int undecided) {
    private static final double Z_95 = 1.96;

    /** Worst first. Empty if no log gives a value. */
    static List<DesyncRate> by(Function<TriageMatchSummary, @Nullable String> key, List<TriagedMatch> matches) {
        Map<Optional<String>, List<TriagedMatch>> groups = matches.stream()
                .collect(Collectors.groupingBy(match -> Optional.ofNullable(key.apply(match.outcome()))));
        if (groups.keySet().stream().allMatch(Optional::isEmpty)) {
            return List.of();
        }
        return groups.entrySet().stream()
                .map(group -> of(group.getKey().orElse(null), group.getValue()))
                .filter(rate -> rate.value != null || rate.decided > 0)
                .sorted(Comparator.comparingDouble(
                                (DesyncRate rate) -> -rate.share().orElse(-1))
                        .thenComparing(DesyncRate::label))
                .toList();
    }

    static DesyncRate of(@Nullable String value, List<TriagedMatch> matches) {
        int decided = (int)
                matches.stream().filter(match -> match.status().isDecided()).count();
        int desyncs = (int) matches.stream()
                .filter(match -> match.status() == TriageStatus.DESYNC)
                .count();
        return new DesyncRate(value, desyncs, decided, matches.size() - decided);
    }

    public String label() {
        return value == null ? "(not logged)" : value;
    }

    public OptionalDouble share() {
        return decided == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) desyncs / decided);
    }

    /** The lower end of Wilson's 95% interval. */
    public double low() {
        return desyncs == 0 ? 0 : bound(-1);
    }

    public double high() {
        return desyncs == decided ? 1 : bound(1);
    }

    private double bound(int sign) {
        double spread = Z_95 * Math.sqrt((double) desyncs * (decided - desyncs) / decided + Z_95 * Z_95 / 4);
        return (desyncs + Z_95 * Z_95 / 2 + sign * spread) / (decided + Z_95 * Z_95);
    }

    public String percent() {
        return decided == 0 ? "–" : NumberFormatter.percent(desyncs, decided);
    }

    /** "3 of 40". */
    public String sample() {
        return NumberFormatter.whole(desyncs) + " of " + NumberFormatter.whole(decided);
    }

    /** "2–20%", rounded outward. */
    public String interval() {
        return decided == 0 ? "–" : (int) Math.floor(100 * low()) + "–" + (int) Math.ceil(100 * high()) + "%";
    }
}
