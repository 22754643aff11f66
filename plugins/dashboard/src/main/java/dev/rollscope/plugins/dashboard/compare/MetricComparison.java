package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.performance.BuildStatistics;
import dev.rollscope.analysis.performance.FrameCostHistogram;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.WorstSecond;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Problem;
import dev.rollscope.session.batch.FolderMetrics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Groups of logs side by side: two matches, or the builds and platforms of a folder.
 *
 * @param ofBuilds whether a side stands for its median log; a match stands for its worst peer, as on the tiles
 * @param notes what else to know, as sentences
 */
public record MetricComparison(boolean ofBuilds, List<Group> groups, List<Row> rows, List<String> notes) {
    private static final int SHOWN_ZONES = 12;

    /** A smaller change is shown without being called better or worse. */
    private static final double NOTABLE_CHANGE = 0.05;

    /** {@code baseline} is the side that its changes are from. */
    public record Group(String title, String size, MatchStatistics logs, OptionalInt baseline) {
        public FrameCostHistogram frameCosts() {
            return logs.peers().stream()
                    .map(PeerStatistics::frameCosts)
                    .reduce(FrameCostHistogram.EMPTY, FrameCostHistogram::plus);
        }
    }

    /** A figure or a zone, with a cell for each side. */
    public record Row(String title, DisplayUnit unit, Optional<Metric> metric, List<Cell> cells) {}

    /** {@code value} stands for the side; NaN if none of its logs gives one. */
    public record Cell(
            List<Double> values, Optional<Percentiles> percentiles, double value, String change, Trend trend) {}

    public enum Trend {
        SAME,
        BETTER,
        WORSE
    }

    /** A lone match is set beside the open one; more are grouped. */
    public static MetricComparison of(MatchStatistics open, FolderMetrics other, String otherName) {
        boolean ofBuilds = other.matches().size() > 1;
        List<Group> sides = ofBuilds
                ? builds(BuildStatistics.of(other.matches()))
                : List.of(
                        match("This match", open, OptionalInt.empty()),
                        match(otherName, other.matches().getFirst(), OptionalInt.of(0)));
        MatchStatistics all = new MatchStatistics(
                null,
                sides.stream().flatMap(group -> group.logs.peers().stream()).toList());
        MetricComparison outline = new MetricComparison(ofBuilds, sides, List.of(), List.of());
        Stream<Row> figures = Stream.of(Metric.values())
                .map(metric -> outline.row(
                        metric.title(),
                        metric.unit(),
                        Optional.of(metric),
                        card -> card.value(metric).orNaN()));
        Stream<Row> zones = all.zones().stream()
                .limit(SHOWN_ZONES)
                .map(zone -> outline.row(
                        "Zone " + zone.name(),
                        DisplayUnit.MILLISECONDS,
                        Optional.empty(),
                        card -> card.zone(zone.name())
                                .map(PeerStatistics.Zone::total)
                                .orElse(Double.NaN)));
        List<Row> rows = Stream.concat(figures, zones)
                .filter(row -> row.cells.stream().anyMatch(cell -> cell.percentiles.isPresent()))
                .toList();
        return new MetricComparison(ofBuilds, sides, rows, outline.notes(all, other));
    }

    private static Group match(String title, MatchStatistics board, OptionalInt baseline) {
        List<String> builds = board.peers().stream()
                .flatMap(card -> Stream.ofNullable(card.build()))
                .distinct()
                .toList();
        String size =
                Wording.count(board.peers().size(), "peer") + (builds.isEmpty() ? "" : " · " + Wording.list(builds));
        return new Group(title, size, board, baseline);
    }

    private static List<Group> builds(List<BuildStatistics> cohorts) {
        return IntStream.range(0, cohorts.size())
                .mapToObj(at -> {
                    BuildStatistics cohort = cohorts.get(at);
                    boolean follows = at > 0 && cohort.isLike(cohorts.get(at - 1));
                    return new Group(
                            cohort.title(),
                            cohort.size(),
                            cohort.pooled(),
                            follows ? OptionalInt.of(at - 1) : OptionalInt.empty());
                })
                .toList();
    }

    private Row row(String title, DisplayUnit unit, Optional<Metric> figure, ToDoubleFunction<PeerStatistics> valueOf) {
        boolean moreIsBetter = figure.filter(Metric::moreIsBetter).isPresent();
        List<Cell> cells = new ArrayList<>();
        for (Group group : groups) {
            double[] values = group.logs.peers().stream()
                    .mapToDouble(valueOf)
                    .filter(Double::isFinite)
                    .toArray();
            Optional<Percentiles> spread = Optional.ofNullable(Percentiles.of(values));
            double value = spread.map(of -> ofBuilds ? of.p50() : moreIsBetter ? of.min() : of.max())
                    .orElse(Double.NaN);
            double before = group.baseline.isPresent() ? cells.get(group.baseline.getAsInt()).value : Double.NaN;
            boolean notable = Math.abs(value - before) > NOTABLE_CHANGE * Math.abs(before);
            Trend trend = !notable ? Trend.SAME : (value > before) == moreIsBetter ? Trend.BETTER : Trend.WORSE;
            cells.add(new Cell(
                    Arrays.stream(values).boxed().toList(), spread, value, change(before, value, trend), trend));
        }
        return new Row(title, unit, figure, List.copyOf(cells));
    }

    private static String change(double before, double value, Trend trend) {
        if (Double.isNaN(value - before)) {
            return "";
        }
        long percent = before > 0 ? Math.round(100 * (value - before) / before) : 0;
        String size = percent == 0 ? "" : (percent > 0 ? "+" : "−") + NumberFormatter.whole(Math.abs(percent)) + "% ";
        String word = trend == Trend.SAME
                ? (percent == 0 ? "same" : "")
                : trend.name().toLowerCase(Locale.ROOT);
        return (size + word).strip();
    }

    private List<String> notes(MatchStatistics all, FolderMetrics other) {
        Stream<String> worstSeconds = groups.stream()
                .flatMap(group -> group.logs.worstSecond().stream()
                        .map(second -> group.title + ", worst second: " + second.summary() + whereIs(second, other)
                                + ". " + second.cause()));
        return Stream.of(
                        all.caveats().stream(),
                        Wording.first(5, other.problems(), Problem::toString).stream(),
                        worstSeconds,
                        all.advice().stream())
                .flatMap(lines -> lines)
                .toList();
    }

    private String whereIs(WorstSecond second, FolderMetrics other) {
        return other.matches().stream()
                .filter(match -> ofBuilds
                        && match.peers().stream()
                                .anyMatch(card -> card.worstSecond().equals(Optional.of(second))))
                .flatMap(match -> Stream.ofNullable(match.match()))
                .map(id -> ", in match " + id)
                .findFirst()
                .orElse("");
    }

    /** For a spreadsheet: a line for each row and side, with plain numbers. */
    public Stream<List<String>> table(List<Row> wanted) {
        return Stream.concat(
                Stream.of(List.of("figure", "unit", "group", "logs", "min", "p50", "p95", "p99", "max")),
                wanted.stream()
                        .flatMap(row -> IntStream.range(0, groups.size())
                                .boxed()
                                .flatMap(side -> row.cells.get(side).percentiles.stream()
                                        .map(spread -> line(row, groups.get(side), spread)))));
    }

    private static List<String> line(Row row, Group group, Percentiles spread) {
        return Stream.concat(
                        Stream.of(
                                row.title,
                                row.unit == DisplayUnit.SHARE ? "share" : row.unit.symbol(),
                                group.title,
                                Integer.toString(spread.count())),
                        Stream.of(spread.min(), spread.p50(), spread.p95(), spread.p99(), spread.max())
                                .map(CsvFormatter::number))
                .toList();
    }
}
