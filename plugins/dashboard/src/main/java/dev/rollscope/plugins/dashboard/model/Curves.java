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
import java.util.Arrays;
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
    private final Map<Measure, Double> ceilings = new EnumMap<>(Measure.class);
    private final Map<Figure, List<Series>> trends = new EnumMap<>(Figure.class);

    /** The highest value among some frames of some peers. */
    public record Peak(int peer, long frame, double value) {}

    public Curves(Profiles profiles) {
        this.profiles = profiles;
        whole = profiles.score(FrameRange.ALL);
        zones = whole.zones().stream()
                .map(Scorecard.Zone::name)
                .limit(NAMED_ZONES)
                .toList();
        for (Measure measure : List.of(Measure.FRAME_COST, Measure.OWN_COST, Measure.RERUNS)) {
            List<Samples> samples = profiles.all().stream()
                    .map(profile -> profile.samples(measure))
                    .toList();
            costs.put(measure, samples.stream().map(Samples::series).toList());
            ceilings.put(
                    measure,
                    HEADROOM
                            * samples.stream()
                                    .filter(each -> !each.isEmpty())
                                    .mapToDouble(each -> each.percentile(99))
                                    .max()
                                    .orElse(0));
        }
        for (Figure figure : charted()) {
            trends.put(
                    figure,
                    IntStream.range(0, whole.peers().size())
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

    private Series bySecond(Figure figure, int peer) {
        Profile profile = profiles.all().get(peer);
        Frames frames = profile.frames();
        long second = profile.framesPerSecond();
        double[] values = new double[frames.size()];
        for (int from = 0, to; from < values.length; from = to) {
            to = frames.slotFrom(frames.at(from) + second);
            // A last sliver of a second would give wild rates.
            to = 2L * (values.length - to) < to - from ? values.length : to;
            Arrays.fill(
                    values,
                    from,
                    to,
                    profiles.measure(figure, peer, new FrameRange(frames.at(from), frames.at(to - 1)))
                            .orNaN());
        }
        return new Series(frames, slot -> values[slot]);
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
    public Map<Figure, List<Series>> trends() {
        return trends;
    }

    /** Of equals, the first peer's earliest. */
    public Optional<Peak> peak(Measure measure, List<Integer> peers, long first, long last) {
        int best = -1;
        double highest = -1;
        for (int peer : peers) {
            double value = series(measure, peer).max(first, last);
            if (value > highest) {
                highest = value;
                best = peer;
            }
        }
        return best < 0
                ? Optional.empty()
                : Optional.of(new Peak(best, frameOf(highest, series(measure, best), first, last), highest));
    }

    private static long frameOf(double highest, Series series, long first, long last) {
        Frames frames = series.frames();
        int from = frames.slotFrom(first);
        return frames.at(from
                + Bisection.countWhile(
                        frames.countIn(first, last), slots -> series.max(first, frames.at(from + slots)) < highest));
    }
}
