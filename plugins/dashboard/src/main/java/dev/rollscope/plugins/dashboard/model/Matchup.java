package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.peer.Percentiles;
import dev.rollscope.analysis.performance.Cohort;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Histogram;
import dev.rollscope.analysis.performance.Scoreboard;
import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.analysis.performance.Unit;
import dev.rollscope.analysis.performance.WorstSecond;
import dev.rollscope.analysis.text.Csv;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.api.survey.Roundup;
import dev.rollscope.model.Problem;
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
public record Matchup(boolean ofBuilds, List<Side> sides, List<Row> rows, List<String> notes) {
    private static final int SHOWN_ZONES = 12;

    /** A smaller change is shown without being called better or worse. */
    private static final double NOTABLE_CHANGE = 0.05;

    /** {@code baseline} is the side that its changes are from. */
    public record Side(String title, String size, Scoreboard logs, OptionalInt baseline) {
        public Histogram frameCosts() {
            return logs.peers().stream().map(Scorecard::frameCosts).reduce(Histogram.EMPTY, Histogram::plus);
        }
    }

    /** A figure or a zone, with a cell for each side. */
    public record Row(String title, Unit unit, Optional<Figure> figure, List<Cell> cells) {}

    /** {@code value} stands for the side; NaN if none of its logs gives one. */
    public record Cell(List<Double> values, Optional<Percentiles> spread, double value, String change, Trend trend) {}

    public enum Trend {
        SAME,
        BETTER,
        WORSE
    }

    /** A lone match is set beside the open one; more are grouped. */
    public static Matchup of(Scoreboard open, Roundup other, String otherName) {
        boolean ofBuilds = other.matches().size() > 1;
        List<Side> sides = ofBuilds
                ? builds(Cohort.of(other.matches()))
                : List.of(
                        match("This match", open, OptionalInt.empty()),
                        match(otherName, other.matches().getFirst(), OptionalInt.of(0)));
        Scoreboard all = new Scoreboard(
                null, sides.stream().flatMap(side -> side.logs.peers().stream()).toList());
        Matchup outline = new Matchup(ofBuilds, sides, List.of(), List.of());
        Stream<Row> figures = Stream.of(Figure.values())
                .map(figure -> outline.row(
                        figure.title(),
                        figure.unit(),
                        Optional.of(figure),
                        card -> card.amount(figure).orNaN()));
        Stream<Row> zones = all.zones().stream()
                .limit(SHOWN_ZONES)
                .map(zone -> outline.row(
                        "Zone " + zone.name(),
                        Unit.MILLISECONDS,
                        Optional.empty(),
                        card -> card.zone(zone.name())
                                .map(Scorecard.Zone::total)
                                .orElse(Double.NaN)));
        List<Row> rows = Stream.concat(figures, zones)
                .filter(row -> row.cells.stream().anyMatch(cell -> cell.spread.isPresent()))
                .toList();
        return new Matchup(ofBuilds, sides, rows, outline.notes(all, other));
    }

    private static Side match(String title, Scoreboard board, OptionalInt baseline) {
        List<String> builds = board.peers().stream()
                .flatMap(card -> Stream.ofNullable(card.build()))
                .distinct()
                .toList();
        String size = Words.count(board.peers().size(), "peer") + (builds.isEmpty() ? "" : " · " + Words.list(builds));
        return new Side(title, size, board, baseline);
    }

    private static List<Side> builds(List<Cohort> cohorts) {
        return IntStream.range(0, cohorts.size())
                .mapToObj(at -> {
                    Cohort cohort = cohorts.get(at);
                    boolean follows = at > 0 && cohort.isLike(cohorts.get(at - 1));
                    return new Side(
                            cohort.title(),
                            cohort.size(),
                            cohort.pooled(),
                            follows ? OptionalInt.of(at - 1) : OptionalInt.empty());
                })
                .toList();
    }

    private Row row(String title, Unit unit, Optional<Figure> figure, ToDoubleFunction<Scorecard> valueOf) {
        boolean moreIsBetter = figure.filter(Figure::moreIsBetter).isPresent();
        List<Cell> cells = new ArrayList<>();
        for (Side side : sides) {
            double[] values = side.logs.peers().stream()
                    .mapToDouble(valueOf)
                    .filter(Double::isFinite)
                    .toArray();
            Optional<Percentiles> spread = Optional.ofNullable(Percentiles.of(values));
            double value = spread.map(of -> ofBuilds ? of.p50() : moreIsBetter ? of.min() : of.max())
                    .orElse(Double.NaN);
            double before = side.baseline.isPresent() ? cells.get(side.baseline.getAsInt()).value : Double.NaN;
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
        String size = percent == 0 ? "" : (percent > 0 ? "+" : "−") + Words.number(Math.abs(percent)) + "% ";
        String word = trend == Trend.SAME
                ? (percent == 0 ? "same" : "")
                : trend.name().toLowerCase(Locale.ROOT);
        return (size + word).strip();
    }

    private List<String> notes(Scoreboard all, Roundup other) {
        Stream<String> worstSeconds = sides.stream()
                .flatMap(side -> side.logs.worstSecond().stream()
                        .map(second -> side.title + ", worst second: " + second.summary() + whereIs(second, other)
                                + ". " + second.cause()));
        return Stream.of(
                        all.caveats().stream(),
                        Listing.first(5, other.problems(), Problem::toString).stream(),
                        worstSeconds,
                        all.advice().stream())
                .flatMap(lines -> lines)
                .toList();
    }

    private String whereIs(WorstSecond second, Roundup other) {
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
                        .flatMap(row -> IntStream.range(0, sides.size())
                                .boxed()
                                .flatMap(side -> row.cells.get(side).spread.stream()
                                        .map(spread -> line(row, sides.get(side), spread)))));
    }

    private static List<String> line(Row row, Side side, Percentiles spread) {
        return Stream.concat(
                        Stream.of(
                                row.title,
                                row.unit == Unit.SHARE ? "share" : row.unit.symbol(),
                                side.title,
                                Integer.toString(spread.count())),
                        Stream.of(spread.min(), spread.p50(), spread.p95(), spread.p99(), spread.max())
                                .map(Csv::number))
                .toList();
    }
}
