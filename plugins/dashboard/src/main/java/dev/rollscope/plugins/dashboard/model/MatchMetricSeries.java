package dev.rollscope.plugins.dashboard.model;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.performance.MatchProfile;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.performance.metric.MetricValue;
import dev.rollscope.analysis.performance.sampling.FrameSamples;
import dev.rollscope.analysis.performance.sampling.PeerProfile;
import dev.rollscope.analysis.performance.sampling.SampleKind;
import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.model.FrameRange;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A match's figures along its frames, ready to be painted at any zoom. Each list has a series for each peer. */
public final class MatchMetricSeries {
    /** How many zones get a colour of their own. */
    public static final int NAMED_ZONES = 5;

    /** A chart is cut off at this many times its 99th percentile, lest one slow start flatten the rest. */
    private static final double HEADROOM = 4;

    private final MatchProfile profiles;
    private final MatchStatistics whole;
    private final List<String> zones;
    private final Map<SampleKind, List<FrameSeries>> costs = new EnumMap<>(SampleKind.class);
    /** The highest of all peers on each frame, so that a pixel column costs one query however many they are. */
    private final Map<SampleKind, FrameSeries> highest = new EnumMap<>(SampleKind.class);

    private final List<FrameSet> spikes;
    private final FrameSet anySpikes;
    private final Map<SampleKind, Double> ceilings = new EnumMap<>(SampleKind.class);
    private final Map<Metric, List<PerSecondMetric>> trends = new EnumMap<>(Metric.class);

    /** The highest value among some frames of some peers. */
    public record Peak(int peer, long frame, double value) {}

    /** {@code frames} are those that any peer ran. */
    public MatchMetricSeries(MatchProfile profiles, FrameSet frames) {
        this.profiles = profiles;
        whole = profiles.statistics(FrameRange.ALL);
        zones = whole.zones().stream()
                .map(PeerStatistics.Zone::name)
                .limit(NAMED_ZONES)
                .toList();
        for (SampleKind kind : List.of(SampleKind.FRAME_COST, SampleKind.FIRST_PASS_COST, SampleKind.RESIMULATED)) {
            List<FrameSeries> byPeer = profiles.peers().parallelStream()
                    .map(profile -> byFrame(profile, kind))
                    .toList();
            costs.put(kind, byPeer);
            highest.put(kind, new FrameSeries(frames, slot -> highestAt(frames.at(slot), byPeer)));
            ceilings.put(
                    kind,
                    HEADROOM
                            * profiles.peers().parallelStream()
                                    .map(profile -> profile.samples(kind))
                                    .filter(each -> !each.isEmpty())
                                    .mapToDouble(each -> each.percentile(99))
                                    .max()
                                    .orElse(0));
        }
        spikes = profiles.peers().stream()
                .map(profile -> profile.samples(SampleKind.SPIKES).series().frames())
                .toList();
        anySpikes = FrameSet.union(spikes);
        for (Metric metric : charted()) {
            trends.put(
                    metric,
                    IntStream.range(0, whole.peers().size())
                            .parallel()
                            .mapToObj(peer -> bySecond(metric, peer))
                            .toList());
        }
    }

    /** Frame cost has charts of its own, frame by frame. */
    private List<Metric> charted() {
        return Stream.concat(
                        Stream.of(MetricGroup.values())
                                .filter(group -> group != MetricGroup.FRAME_COST)
                                .map(group -> group.mainMetric(whole)),
                        Stream.of(Metric.MAX_DEPTH, Metric.RECEIVED, Metric.SNAPSHOTS_LIVE))
                .filter(metric -> whole.value(metric) instanceof MetricValue.Known)
                .toList();
    }

    private PerSecondMetric bySecond(Metric metric, int peer) {
        PeerProfile profile = profiles.peers().get(peer);
        return new PerSecondMetric(
                profile.frames(),
                profile.framesPerSecond(),
                second -> profiles.valueOf(metric, peer, second).orNaN());
    }

    /** Where every frame has a sample, the peer's own list of frames saves a copy. */
    private static FrameSeries byFrame(PeerProfile profile, SampleKind kind) {
        FrameSamples samples = profile.samples(kind);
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

    public MatchProfile profiles() {
        return profiles;
    }

    public MatchStatistics whole() {
        return whole;
    }

    /** The dearest over the whole match, so that each keeps its colour whatever is selected. */
    public List<String> zones() {
        return zones;
    }

    /** Of the frame cost, the own cost or the re-runs. */
    public FrameSeries costs(SampleKind kind, int peer) {
        return requireNonNull(costs.get(kind)).get(peer);
    }

    public double ceiling(SampleKind kind) {
        return requireNonNull(ceilings.get(kind));
    }

    /** Each figure over each second. */
    public Map<Metric, List<PerSecondMetric>> trends() {
        return trends;
    }

    /** {@code peers} are one or all. Of equals, it is the earliest frame's first peer. */
    public Optional<Peak> peak(SampleKind kind, List<Integer> peers, long first, long last) {
        FrameSeries among = peers.size() == 1 ? costs(kind, peers.getFirst()) : requireNonNull(highest.get(kind));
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

    /** {@code peers} are one or all. */
    public boolean hasSpike(List<Integer> peers, long first, long last) {
        return (peers.size() == 1 ? spikes.get(peers.getFirst()) : anySpikes).countIn(first, last) > 0;
    }

    private static long frameOf(double highest, FrameSeries series, long first, long last) {
        FrameSet frames = series.frames();
        int from = frames.slotFrom(first);
        return frames.at(from
                + BinarySearch.countWhile(
                        frames.countIn(first, last), slots -> series.max(first, frames.at(from + slots)) < highest));
    }
}
