package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.performance.MatchProfile;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.FrameRange;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The figures of the chosen peers over the chosen frames.
 *
 * @param peers by their place in the match, as {@code statistics} has them
 * @param allPeers the figures of every peer, against which a budget is checked
 * @param sparklines each tile's large figure over equal parts of the frames; NaN where it is not known
 */
public record SelectedMetrics(
        MatchMetricSeries series,
        List<Integer> peers,
        Optional<FrameRange> range,
        MatchStatistics allPeers,
        MatchStatistics statistics,
        Map<MetricGroup, double[]> sparklines) {

    private static final int SPARKS = 30;

    /** Of every peer, unless one has the name. */
    public static SelectedMetrics of(MatchMetricSeries metricSeries, String peerName, Optional<FrameRange> range) {
        MatchProfile profiles = metricSeries.profiles();
        int named = profiles.match().peerNames().indexOf(peerName);
        List<Integer> peers = named >= 0
                ? List.of(named)
                : IntStream.range(0, profiles.peers().size()).boxed().toList();
        MatchStatistics match = range.map(profiles::statistics).orElse(metricSeries.whole());
        MatchStatistics board = new MatchStatistics(
                match.match(), peers.stream().map(match.peers()::get).toList());
        Map<MetricGroup, double[]> sparklines = new EnumMap<>(MetricGroup.class);
        for (MetricGroup group : MetricGroup.values()) {
            Metric metric = group.mainMetric(board);
            int peer =
                    profiles.match().peerNames().indexOf(group.worstPeer(board).peer());
            sparklines.put(group, sparkline(profiles, metric, peer, range.orElse(FrameRange.ALL)));
        }
        return new SelectedMetrics(metricSeries, peers, range, match, board, sparklines);
    }

    private static double[] sparkline(MatchProfile profiles, Metric metric, int peer, FrameRange range) {
        FrameSet frames = profiles.peers().get(peer).frames().within(range);
        long parts = Math.min(SPARKS, frames.size());
        return LongStream.range(0, parts)
                .mapToObj(part -> new FrameRange(
                        frames.at((int) (part * frames.size() / parts)),
                        frames.at((int) ((part + 1) * frames.size() / parts) - 1)))
                .mapToDouble(part -> profiles.valueOf(metric, peer, part).orNaN())
                .toArray();
    }

    /** " on bob"; nothing where there is one peer to speak of. */
    public String onPeer(int peer) {
        return peers.size() == 1
                ? ""
                : " on " + Wording.peer(allPeers.peers().get(peer).peer());
    }

    public int indexOf(String peerName) {
        return series.profiles().match().peerNames().indexOf(peerName);
    }

    /** The worst first. */
    public List<PerformanceBudget.Check> checks(PerformanceBudget budget) {
        return budget.check(allPeers).stream()
                .filter(check -> peers.contains(indexOf(check.stats().peer())))
                .toList();
    }

    /** The check that decides how a tile stands, if the budget limits any of its figures. */
    public Optional<PerformanceBudget.Check> worstCheck(PerformanceBudget budget, MetricGroup group) {
        return checks(budget).stream()
                .filter(check -> group.metrics().contains(check.metric()))
                .findFirst();
    }
}
