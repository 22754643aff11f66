package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.RecordingHeader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of all logs with the same build, platform and role. Each log is one sample, however long it is.
 *
 * @param matches how many matches those logs are from
 */
@PluginApi
public record BuildStatistics(
        @Nullable String build,
        @Nullable String platform,
        RecordingHeader.Role role,
        int matches,
        List<PeerStatistics> logs) {
    /** The column titles of {@link #rows}. */
    public static final List<String> HEADING = List.of("Figure", "Logs", "Least", "p50", "p95", "p99", "Most");

    private static final Pattern DIGITS = Pattern.compile("[0-9]{1,18}");

    private record Key(@Nullable String build, @Nullable String platform, RecordingHeader.Role role) {
        BuildStatistics with(int matches, List<PeerStatistics> logs) {
            return new BuildStatistics(build, platform, role, matches, List.copyOf(logs));
        }
    }

    /** Sorted by role, platform and build, with 1.9 before 1.10. */
    public static List<BuildStatistics> of(List<MatchStatistics> matches) {
        Map<Key, List<PeerStatistics>> logs = new LinkedHashMap<>();
        Map<Key, Integer> played = new HashMap<>();
        for (MatchStatistics match : matches) {
            Set<Key> keys = new HashSet<>();
            for (PeerStatistics peer : match.peers()) {
                Key key = new Key(peer.build(), peer.platform(), peer.role());
                logs.computeIfAbsent(key, _ -> new ArrayList<>()).add(peer);
                played.merge(key, keys.add(key) ? 1 : 0, Integer::sum);
            }
        }
        return logs.entrySet().stream()
                .map(group -> group.getKey().with(played.getOrDefault(group.getKey(), 0), group.getValue()))
                .sorted(Comparator.comparing(BuildStatistics::role)
                        .thenComparing(each -> sortable(each.platform))
                        .thenComparing(each -> sortable(each.build)))
                .toList();
    }

    private static String sortable(@Nullable String name) {
        return DIGITS.matcher(name == null ? "" : name)
                .replaceAll(digits -> "0".repeat(18 - digits.group().length()) + digits.group());
    }

    /** Over the logs that can give the figure. */
    public Optional<Percentiles> percentiles(PerformanceFigure figure) {
        return Optional.ofNullable(Percentiles.of(logs.stream()
                .mapToDouble(peer -> peer.value(figure).orNaN())
                .filter(Double::isFinite)
                .toArray()));
    }

    /** A table row for each figure that some log can give. */
    public List<List<String>> rows() {
        return Stream.of(PerformanceFigure.values())
                .flatMap(figure -> percentiles(figure).stream().map(spread -> row(figure, spread)))
                .toList();
    }

    private static List<String> row(PerformanceFigure figure, Percentiles spread) {
        List<String> row = new ArrayList<>(List.of(figure.title(), NumberFormatter.whole(spread.count())));
        Stream.of(spread.min(), spread.p50(), spread.p95(), spread.p99(), spread.max())
                .forEach(value -> row.add(figure.unit().text(value)));
        return row;
    }

    public boolean isLike(BuildStatistics other) {
        return role == other.role && Objects.equals(platform, other.platform);
    }

    /** "1.4.2 · android", or "1.4.2 · linux · server". */
    public String title() {
        String kind =
                role == RecordingHeader.Role.CLIENT ? "" : " · " + role.name().toLowerCase(Locale.ROOT);
        return Objects.requireNonNullElse(build, "unknown build") + (platform == null ? "" : " · " + platform) + kind;
    }

    /** "24 logs of 8 matches". */
    public String size() {
        return MessagePhrases.count(logs.size(), "log") + " of " + MessagePhrases.count(matches, "match");
    }

    /** All its logs as if they were of one match. */
    public MatchStatistics pooled() {
        return new MatchStatistics(null, logs);
    }
}
