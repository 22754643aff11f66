package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.performance.MatchPerformanceSamples;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.FrameRange;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The figures of the chosen peers over the chosen frames.
 *
 * @param peers the indices of the chosen peers, in the order of {@code statistics}
 * @param allPeers the figures of every peer, which a budget is checked against
 * @param sparklines each tile's main figure over equal parts of the frames; NaN where it is not known
 */
public record SelectedRangeStatistics(
        MatchPerformanceSeries series,
        List<Integer> peers,
        Optional<FrameRange> range,
        MatchStatistics allPeers,
        MatchStatistics statistics,
        Map<PerformanceTileKind, double[]> sparklines,
        PerformanceBudget budget) {
    private static final int SPARKLINE_BARS = 30;

    /** Chooses the peer with this name, or all peers if there is none. */
    public static SelectedRangeStatistics of(
            MatchPerformanceSeries series, String peerName, Optional<FrameRange> range) {
        MatchPerformanceSamples profiles = series.profiles();
        List<String> names = profiles.match().peerNames();
        List<Integer> peers = names.contains(peerName)
                ? List.of(names.indexOf(peerName))
                : IntStream.range(0, names.size()).boxed().toList();
        MatchStatistics all = range.map(profiles::statistics).orElse(series.whole());
        MatchStatistics chosen = new MatchStatistics(
                all.match(), peers.stream().map(all.peers()::get).toList());
        Map<PerformanceTileKind, double[]> sparklines = new EnumMap<>(PerformanceTileKind.class);
        for (PerformanceTileKind group : PerformanceTileKind.values()) {
            int peer = names.indexOf(group.worstPeer(chosen).peer());
            sparklines.put(group, sparkline(profiles, group.mainFigure(chosen), peer, range.orElse(FrameRange.ALL)));
        }
        return new SelectedRangeStatistics(series, peers, range, all, chosen, sparklines, PerformanceBudget.NONE);
    }

    private static double[] sparkline(
            MatchPerformanceSamples profiles, PerformanceFigure figure, int peer, FrameRange range) {
        FrameSet frames = profiles.peers().get(peer).frames().within(range);
        long parts = Math.min(SPARKLINE_BARS, frames.size());
        return LongStream.range(0, parts)
                .mapToObj(part -> new FrameRange(
                        frames.at((int) (part * frames.size() / parts)),
                        frames.at((int) ((part + 1) * frames.size() / parts) - 1)))
                .mapToDouble(part -> profiles.valueOf(figure, peer, part).orNaN())
                .toArray();
    }

    public SelectedRangeStatistics under(PerformanceBudget limits) {
        return new SelectedRangeStatistics(series, peers, range, allPeers, statistics, sparklines, limits);
    }

    public String nameOf(int peer) {
        return allPeers.peers().get(peer).peer();
    }

    /** " on bob", or nothing if only one peer is chosen. */
    public String onPeer(int peer) {
        return peers.size() == 1 ? "" : " on " + MessagePhrases.peer(nameOf(peer));
    }

    public int indexOf(String peerName) {
        return series.profiles().match().peerNames().indexOf(peerName);
    }

    /** NaN if the budget does not limit the figure. */
    public double limitOf(PerformanceFigure figure) {
        return budget.limits().getOrDefault(figure, Double.NaN);
    }

    /** The chosen peers' budget checks, the worst first. */
    public List<PerformanceBudget.Check> checks() {
        return budget.check(allPeers).stream()
                .filter(check -> peers.contains(indexOf(check.stats().peer())))
                .toList();
    }

    public PerformanceTileModel tile(PerformanceTileKind group) {
        List<PerformanceBudget.Check> checks = new ArrayList<>(checks());
        checks.removeIf(check -> !group.figures().contains(check.figure()));
        return new PerformanceTileModel(this, group, group.mainFigure(statistics), group.worstPeer(statistics), checks);
    }

    /** A row for each figure and a column for each chosen peer, for a spreadsheet. */
    public Stream<List<String>> table() {
        Stream<List<String>> figures = Stream.of(PerformanceFigure.values())
                .map(figure -> row(
                        figure.key(),
                        peer -> CsvFormatter.number(peer.value(figure).orNaN())));
        return Stream.concat(Stream.of(row("figure", PeerStatistics::peer)), figures);
    }

    private List<String> row(String heading, Function<PeerStatistics, String> cell) {
        return Stream.concat(Stream.of(heading), statistics.peers().stream().map(cell))
                .toList();
    }
}
