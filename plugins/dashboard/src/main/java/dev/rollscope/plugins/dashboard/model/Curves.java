package dev.rollscope.plugins.dashboard.model;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.performance.Amount;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Measure;
import dev.rollscope.analysis.performance.Profile;
import dev.rollscope.analysis.performance.Profiles;
import dev.rollscope.analysis.performance.Samples;
import dev.rollscope.analysis.performance.Scoreboard;
import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.analysis.trace.Series;
import dev.rollscope.model.FrameRange;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A match's figures along its frames, ready to be painted at any zoom. Each list has a series for each peer. */
public final class Curves {
    /** How many zones get a colour of their own. */
    public static final int NAMED_ZONES = 5;

    /** A chart is cut off at this many times its 99th percentile, lest one slow start flatten the rest. */
    private static final double HEADROOM = 4;

    private final Profiles profiles;
    private final Scoreboard whole;
    private final List<String> zones;
    private final Map<Measure, List<Series>> costs = new EnumMap<>(Measure.class);
    /** The highest of all peers on each frame, so that a pixel column costs one query however many they are. */
    private final Map<Measure, Series> highest = new EnumMap<>(Measure.class);

    private final List<Frames> spikes;
    private final Frames anySpikes;
    private final Map<Measure, Double> ceilings = new EnumMap<>(Measure.class);
    private final Map<Figure, List<Trend>> trends = new EnumMap<>(Figure.class);

    /** The highest value among some frames of some peers. */
    public record Peak(int peer, long frame, double value) {}

    /** {@code frames} are those that any peer ran. */
    public Curves(Profiles profiles, Frames frames) {
        this.profiles = profiles;
        whole = profiles.score(FrameRange.ALL);
        zones = whole.zones().stream()
                .map(Scorecard.Zone::name)
                .limit(NAMED_ZONES)
                .toList();
        for (Measure measure : List.of(Measure.FRAME_COST, Measure.OWN_COST, Measure.RERUNS)) {
            List<Series> byPeer = profiles.all().parallelStream()
                    .map(profile -> byFrame(profile, measure))
                    .toList();
            costs.put(measure, byPeer);
            highest.put(measure, new Series(frames, slot -> highestAt(frames.at(slot), byPeer)));
            ceilings.put(
                    measure,
                    HEADROOM
                            * profiles.all().parallelStream()
                                    .map(profile -> profile.samples(measure))
                                    .filter(each -> !each.isEmpty())
                                    .mapToDouble(each -> each.percentile(99))
                                    .max()
                                    .orElse(0));
        }
        spikes = profiles.all().stream()
                .map(profile -> profile.samples(Measure.SPIKES).series().frames())
                .toList();
        anySpikes = Frames.union(spikes);
        for (Figure figure : charted()) {
            trends.put(
                    figure,
                    IntStream.range(0, whole.peers().size())
                            .parallel()
                            .mapToObj(peer -> bySecond(figure, peer))
                            .toList());
        }
    }

    /** Frame cost has charts of its own, frame by frame. */
    private List<Figure> charted() {
        return Stream.concat(
                        Stream.of(Topic.values())
                                .filter(topic -> topic != Topic.FRAME_COST)
                                .map(topic -> topic.lead(whole)),
                        Stream.of(Figure.MAX_DEPTH, Figure.RECEIVED, Figure.SNAPSHOTS_LIVE))
                .filter(figure -> whole.amount(figure) instanceof Amount.Known)
                .toList();
    }

    private Trend bySecond(Figure figure, int peer) {
        Profile profile = profiles.all().get(peer);
        return new Trend(
                profile.frames(),
                profile.framesPerSecond(),
                second -> profiles.measure(figure, peer, second).orNaN());
    }

    /** Where every frame has a sample, the peer's own list of frames saves a copy. */
    private static Series byFrame(Profile profile, Measure measure) {
        Samples samples = profile.samples(measure);
        return samples.size() == profile.frames().size()
                ? new Series(profile.frames(), samples::value)
                : samples.series();
    }

    private static double highestAt(long frame, List<Series> byPeer) {
        double highest = Double.NaN;
        for (Series series : byPeer) {
            double value = series.at(frame);
            highest = value > highest || Double.isNaN(highest) ? value : highest;
        }
        return highest;
    }

    public Profiles profiles() {
        return profiles;
    }

    public Scoreboard whole() {
        return whole;
    }

    /** The dearest over the whole match, so that each keeps its colour whatever is selected. */
    public List<String> zones() {
        return zones;
    }

    /** Of the frame cost, the own cost or the re-runs. */
    public Series series(Measure measure, int peer) {
        return requireNonNull(costs.get(measure)).get(peer);
    }

    public double ceiling(Measure measure) {
        return requireNonNull(ceilings.get(measure));
    }

    /** Each figure over each second. */
    public Map<Figure, List<Trend>> trends() {
        return trends;
    }

    /** {@code peers} are one or all. Of equals, it is the earliest frame's first peer. */
    public Optional<Peak> peak(Measure measure, List<Integer> peers, long first, long last) {
        Series among = peers.size() == 1 ? series(measure, peers.getFirst()) : requireNonNull(highest.get(measure));
        double value = among.max(first, last);
        if (!Double.isNaN(value)) {
            long frame = frameOf(value, among, first, last);
            for (int peer : peers) {
                if (series(measure, peer).at(frame) == value) {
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

    private static long frameOf(double highest, Series series, long first, long last) {
        Frames frames = series.frames();
        int from = frames.slotFrom(first);
        return frames.at(from
                + Bisection.countWhile(
                        frames.countIn(first, last), slots -> series.max(first, frames.at(from + slots)) < highest));
    }
}
