package dev.rollscope.plugins.dashboard.compare;

import dev.rollscope.analysis.performance.BuildStatistics;
import dev.rollscope.analysis.performance.FrameCostHistogram;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.WorstSecond;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Problem;
import dev.rollscope.session.batch.MultiMatchPerformanceStatistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Groups of logs group by group: two matches, or the builds and platforms of a folder.
 *
 * @param ofBuilds whether the groups are builds, each shown by its median log. A match is shown by its worst peer.
 * @param notes caveats, problems and each group's worst second, as sentences
 */
public record PerformanceComparison(boolean ofBuilds, List<Group> groups, List<Row> rows, List<String> notes) {
    private static final int SHOWN_ZONES = 12;

    /** A smaller change is shown without being called better or worse. */
    private static final double NOTABLE_CHANGE = 0.05;

    /** One column. {@code baseline} is the index of the group that it is compared with. */
    public record Group(String title, String size, MatchStatistics logs, OptionalInt baseline) {
        public FrameCostHistogram frameCosts() {
            return logs.peers().stream()
                    .map(PeerStatistics::frameCosts)
                    .reduce(FrameCostHistogram.EMPTY, FrameCostHistogram::plus);
        }
    }

    /** A figure or a zone, with a cell for each group. */
    public record Row(String title, DisplayUnit unit, Optional<PerformanceFigure> figure, List<Cell> cells) {}

    /** {@code values} has one per log, and {@code value} is the one shown for the group, or NaN if there is none. */
    public record Cell(
            List<Double> values, Optional<Percentiles> percentiles, double value, String change, Trend trend) {}

    public enum Trend {
        SAME,
        BETTER,
        WORSE
    }

    /** Compares a single other match with the open one. Several matches are grouped by build and platform instead. */
    public static PerformanceComparison of(
            MatchStatistics open, MultiMatchPerformanceStatistics other, String otherName) {
        boolean ofBuilds = other.matches().size() > 1;
        List<Group> groups = ofBuilds
                ? builds(BuildStatistics.of(other.matches()))
                : List.of(
                        match("This match", open, OptionalInt.empty()),
                        match(otherName, other.matches().getFirst(), OptionalInt.of(0)));
        var logs = groups.stream().flatMap(group -> group.logs.peers().stream());
        MatchStatistics all = new MatchStatistics(null, logs.toList());
        PerformanceComparison outline = new PerformanceComparison(ofBuilds, groups, List.of(), List.of());
        List<Row> rows = new ArrayList<>();
        for (PerformanceFigure figure : PerformanceFigure.values()) {
            ToDoubleFunction<PeerStatistics> value = peer -> peer.value(figure).orNaN();
            rows.add(outline.row(figure.title(), figure.unit(), Optional.of(figure), value));
        }
        for (PeerStatistics.Zone zone : all.zones().stream().limit(SHOWN_ZONES).toList()) {
            ToDoubleFunction<PeerStatistics> total = peer ->
                    peer.zone(zone.name()).map(PeerStatistics.Zone::total).orElse(Double.NaN);
            rows.add(outline.row("Zone " + zone.name(), DisplayUnit.MILLISECONDS, Optional.empty(), total));
        }
        rows.removeIf(row -> row.cells.stream().allMatch(cell -> cell.values.isEmpty()));
        return new PerformanceComparison(ofBuilds, groups, rows, outline.notes(all, other));
    }

    private static Group match(String title, MatchStatistics statistics, OptionalInt baseline) {
        List<String> builds = statistics.peers().stream()
                .flatMap(peer -> Stream.ofNullable(peer.build()))
                .distinct()
                .toList();
        String size = MessagePhrases.count(statistics.peers().size(), "peer")
                + (builds.isEmpty() ? "" : " · " + MessagePhrases.list(builds));
        return new Group(title, size, statistics, baseline);
    }

    private static List<Group> builds(List<BuildStatistics> builds) {
        List<Group> groups = new ArrayList<>();
        for (BuildStatistics build : builds) {
            int previous = groups.size() - 1;
            boolean comparable = previous >= 0 && build.isLike(builds.get(previous));
            OptionalInt baseline = comparable ? OptionalInt.of(previous) : OptionalInt.empty();
            groups.add(new Group(build.title(), build.size(), build.pooled(), baseline));
        }
        return groups;
    }

    private Row row(
            String title,
            DisplayUnit unit,
            Optional<PerformanceFigure> figure,
            ToDoubleFunction<PeerStatistics> valueOf) {
        boolean moreIsBetter = figure.filter(PerformanceFigure::moreIsBetter).isPresent();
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

    private List<String> notes(MatchStatistics all, MultiMatchPerformanceStatistics other) {
        List<String> notes = new ArrayList<>(all.caveats());
        notes.addAll(MessagePhrases.first(5, other.problems(), Problem::toString));
        for (Group group : groups) {
            var worst = group.logs.worstSecond();
            worst.ifPresent(second -> notes.add(group.title + ", worst second: " + second.summary()
                    + (ofBuilds ? inMatch(second, other) : "") + ". " + second.cause()));
        }
        notes.addAll(all.advice());
        return notes;
    }

    private static String inMatch(WorstSecond second, MultiMatchPerformanceStatistics other) {
        for (MatchStatistics match : other.matches()) {
            var worstSeconds = match.peers().stream().flatMap(peer -> peer.worstSecond().stream());
            if (match.match() != null && worstSeconds.anyMatch(second::equals)) {
                return ", in match " + match.match();
            }
        }
        return "";
    }

    /** A line for each row and group, with plain numbers for a spreadsheet. */
    public Stream<List<String>> table(List<Row> wanted) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("figure", "unit", "group", "logs", "min", "p50", "p95", "p99", "max"));
        for (Row row : wanted) {
            String unit = row.unit == DisplayUnit.SHARE ? "share" : row.unit.symbol();
            for (int at = 0; at < groups.size(); at++) {
                Stream<String> heading = Stream.of(row.title, unit, groups.get(at).title);
                Cell cell = row.cells.get(at);
                cell.percentiles.ifPresent(
                        of -> lines.add(Stream.concat(heading, numbers(of)).toList()));
            }
        }
        return lines.stream();
    }

    private static Stream<String> numbers(Percentiles of) {
        return DoubleStream.of(of.count(), of.min(), of.p50(), of.p95(), of.p99(), of.max())
                .mapToObj(CsvFormatter::number);
    }
}
