package dev.rollscope.plugins.dashboard.model;

import static dev.rollscope.analysis.performance.sampling.PerformanceSampleKind.FIRST_PASS_COST;
import static dev.rollscope.analysis.performance.sampling.PerformanceSampleKind.FRAME_COST;
import static dev.rollscope.analysis.performance.sampling.PerformanceSampleKind.RESIMULATED;
import static dev.rollscope.analysis.performance.sampling.PerformanceSampleKind.SPIKES;
import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.performance.MatchPerformanceSamples;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.analysis.performance.sampling.PeerPerformanceSamples;
import dev.rollscope.analysis.performance.sampling.PerformanceSampleKind;
import dev.rollscope.analysis.performance.sampling.PerformanceSamplesByFrame;
import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.model.FrameRange;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A match's figures by frame, indexed so that they can be painted at any zoom. Each list has one series per peer. */
public final class MatchPerformanceSeries {
    /** How many zones get a colour of their own. */
    private static final int NAMED_ZONES = 5;

    /** A chart is cut off at this many times its 99th percentile, so that one slow frame does not flatten the rest. */
    private static final double HEADROOM = 4;

    private final MatchPerformanceSamples profiles;
    private final MatchStatistics whole;
    private final List<String> zones;
    private final Map<PerformanceSampleKind, Costs> costs = new EnumMap<>(PerformanceSampleKind.class);
    private final List<FrameSet> spikes;
    private final FrameSet anySpikes;
    private final Map<PerformanceFigure, List<PerSecondFigureSeries>> trends = new EnumMap<>(PerformanceFigure.class);

    /** {@code highest} has the maximum of all peers, so that a pixel column takes one query for any number of peers. */
    private record Costs(List<FrameSeries> byPeer, FrameSeries highest, double ceiling) {}

    /** The highest value among some frames of some peers. */
    public record Peak(int peer, long frame, double value) {}

    /** {@code frames} are the frames that any peer simulated. */
    public MatchPerformanceSeries(MatchPerformanceSamples profiles, FrameSet frames) {
        this.profiles = profiles;
        whole = profiles.statistics(FrameRange.ALL);
        zones = whole.zones().stream()
                .map(PeerStatistics.Zone::name)
                .limit(NAMED_ZONES)
                .toList();
        for (PerformanceSampleKind kind : List.of(FRAME_COST, FIRST_PASS_COST, RESIMULATED)) {
            List<FrameSeries> byPeer = profiles.peers().parallelStream()
                    .map(profile -> byFrame(profile, kind))
                    .toList();
            FrameSeries highest = new FrameSeries(frames, slot -> highestAt(frames.at(slot), byPeer));
            double p99 = profiles.peers().parallelStream()
                    .map(profile -> profile.samples(kind))
                    .filter(each -> !each.isEmpty())
                    .mapToDouble(each -> each.percentile(99))
                    .max()
                    .orElse(0);
            costs.put(kind, new Costs(byPeer, highest, HEADROOM * p99));
        }
        spikes = profiles.peers().stream()
                .map(profile -> profile.samples(SPIKES).series().frames())
                .toList();
        anySpikes = FrameSet.union(spikes);
        for (PerformanceFigure figure : charted()) {
            IntStream peers = IntStream.range(0, whole.peers().size()).parallel();
            trends.put(figure, peers.mapToObj(peer -> bySecond(figure, peer)).toList());
        }
    }

    /** The figures that get a line second by second. Frame cost has its own charts, frame by frame. */
    private List<PerformanceFigure> charted() {
        Stream<PerformanceFigure> ofTiles = Stream.of(PerformanceTileKind.values())
                .filter(group -> group != PerformanceTileKind.FRAME_COST)
                .map(group -> group.mainFigure(whole));
        Stream<PerformanceFigure> others =
                Stream.of(PerformanceFigure.MAX_DEPTH, PerformanceFigure.RECEIVED, PerformanceFigure.SNAPSHOTS_LIVE);
        return Stream.concat(ofTiles, others)
                .filter(figure -> whole.value(figure) instanceof PerformanceFigureValue.Known)
                .toList();
    }

    private PerSecondFigureSeries bySecond(PerformanceFigure figure, int peer) {
        PeerPerformanceSamples profile = profiles.peers().get(peer);
        return new PerSecondFigureSeries(
                profile.frames(),
                profile.framesPerSecond(),
                second -> profiles.valueOf(figure, peer, second).orNaN());
    }

    /** If every frame has a sample, the series shares the peer's frame set and does not copy it. */
    private static FrameSeries byFrame(PeerPerformanceSamples profile, PerformanceSampleKind kind) {
        PerformanceSamplesByFrame samples = profile.samples(kind);
        return samples.size() == profile.frames().size()
                ? new FrameSeries(profile.frames(), samples::value)
                : samples.series();
    }

    private static double highestAt(long frame, List<FrameSeries> byPeer) {
        double highest = Double.NaN;
        for (FrameSeries series : byPeer) {
            double value = series.at(frame);
            highest = value > highest || Double.isNaN(highest) ? value : highest;
        }
        return highest;
    }

    public MatchPerformanceSamples profiles() {
        return profiles;
    }

    public MatchStatistics whole() {
        return whole;
    }

    /** The most expensive zones of the whole match, so that each keeps its colour whatever is selected. */
    public List<String> zones() {
        return zones;
    }

    /** {@code kind} is the frame cost, the first pass's cost or the frames resimulated. */
    public FrameSeries costs(PerformanceSampleKind kind, int peer) {
        return requireNonNull(costs.get(kind)).byPeer.get(peer);
    }

    public double ceiling(PerformanceSampleKind kind) {
        return requireNonNull(costs.get(kind)).ceiling;
    }

    public Map<PerformanceFigure, List<PerSecondFigureSeries>> trends() {
        return trends;
    }

    /** {@code peers} is one peer or all. A tie goes to the earliest frame, and then to the first peer. */
    public Optional<Peak> peak(PerformanceSampleKind kind, List<Integer> peers, long first, long last) {
        FrameSeries among = peers.size() == 1 ? costs(kind, peers.getFirst()) : requireNonNull(costs.get(kind)).highest;
        double value = among.max(first, last);
        if (!Double.isNaN(value)) {
            long frame = frameOf(value, among, first, last);
            for (int peer : peers) {
                if (costs(kind, peer).at(frame) == value) {
                    return Optional.of(new Peak(peer, frame, value));
                }
            }
        }
        return Optional.empty();
    }

    /** {@code peers} is one peer or all. */
    public boolean hasSpike(List<Integer> peers, long first, long last) {
        return (peers.size() == 1 ? spikes.get(peers.getFirst()) : anySpikes).countIn(first, last) > 0;
    }

    private static long frameOf(double highest, FrameSeries series, long first, long last) {
        FrameSet frames = series.frames();
        int from = frames.slotFrom(first);
        IntPredicate before = slots -> series.max(first, frames.at(from + slots)) < highest;
        return frames.at(from + BinarySearch.countWhile(frames.countIn(first, last), before));
    }
}
