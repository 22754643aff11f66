package dev.rollscope.analysis.performance;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Header;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One peer's figures over some frames. It holds nothing of the log, so a folder's worth can be kept.
 *
 * @param modelled whether the times come from a model of the game's costs, and not from a clock
 * @param damaged whether records are lost, so that the figures may be too good
 * @param caveats what else a reader of the figures should know, as sentences
 * @param zones the dearest first
 */
public record Scorecard(
        String peer,
        String file,
        Header.Role role,
        @Nullable String build,
        @Nullable String platform,
        int frames,
        boolean modelled,
        boolean damaged,
        List<String> caveats,
        Map<Figure, Amount> figures,
        List<Channel> channels,
        List<Zone> zones,
        Views views,
        Spikes spikes,
        Histogram frameCosts,
        Optional<WorstSecond> worstSecond) {

    public static final String MODELLED = "Times are modelled, not measured.";

    /** In bytes a second. */
    public record Channel(String name, double sent, double received) {}

    /** In milliseconds a frame: in its first pass, and in the re-runs before it. */
    public record Zone(String name, double own, double rerun) {
        public double total() {
            return own + rerun;
        }
    }

    /** What rollbacks did to the entities' views. It means something only where the share recreated is not missing. */
    public record Views(long rebinds, long recreations) {}

    static Scorecard of(Match match, Gauge gauge) {
        Profile profile = gauge.profile();
        FrameRange range = gauge.range();
        Header header = profile.peer().recording().header();
        Map<Figure, Amount> figures = new EnumMap<>(Figure.class);
        for (Figure figure : Figure.values()) {
            figures.put(figure, gauge.read(figure));
        }
        int frames = profile.frames().countIn(range.first(), range.last());
        return new Scorecard(
                profile.peer().name(),
                profile.peer().recording().origin().file(),
                header.role(),
                header.build(),
                header.platform(),
                frames,
                profile.isModelled(),
                profile.isDamaged(),
                caveats(profile),
                figures,
                channels(gauge),
                frames == 0 ? List.of() : zones(profile, range, frames),
                new Views(count(profile, Measure.REBINDS, range), count(profile, Measure.RECREATIONS, range)),
                Spikes.of(profile, range),
                Histogram.of(profile.samples(Measure.FRAME_COST).within(range)),
                WorstSecond.of(match, profile, range));
    }

    public Amount amount(Figure figure) {
        return requireNonNull(figures.get(figure));
    }

    public Optional<Zone> zone(String name) {
        return zones.stream().filter(zone -> zone.name.equals(name)).findFirst();
    }

    private static long count(Profile profile, Measure measure, FrameRange range) {
        return Math.round(profile.samples(measure).within(range).sum());
    }

    private static List<String> caveats(Profile profile) {
        List<String> caveats = new ArrayList<>();
        if (profile.isModelled()) {
            caveats.add(MODELLED);
        }
        if (profile.isDamaged()) {
            caveats.add("Records are lost or damaged, so the figures may be too good.");
        }
        if (profile.has(Measure.OWN_COST)
                && profile.samples(Measure.FRAME_COST).size()
                        < 0.99 * (profile.frames().size() - 1)) {
            caveats.add("Frame cost leaves out the frames for which some pass has no cost.");
        }
        if (profile.infersStalls() && profile.has(Measure.STALLS)) {
            caveats.add("Where no stall is marked, a wait of over " + Profile.STALL_TICKS
                    + " ticks for a frame counts as one.");
        }
        if (profile.peer().recording().infers(Feature.GUESSES)
                && profile.predictions().lacking().isEmpty()) {
            caveats.add("Guesses and misses are inferred: the log does not state them.");
        }
        return List.copyOf(caveats);
    }

    private static List<Channel> channels(Gauge gauge) {
        Map<String, Samples> sent = gauge.profile().bytesByChannel(true);
        Map<String, Samples> received = gauge.profile().bytesByChannel(false);
        ToDoubleFunction<Samples> rate =
                bytes -> gauge.perSecond(bytes.within(gauge.range()).sum()).orNaN();
        return Stream.concat(sent.keySet().stream(), received.keySet().stream())
                .distinct()
                .map(name -> new Channel(
                        name,
                        rate.applyAsDouble(sent.getOrDefault(name, Samples.NONE)),
                        rate.applyAsDouble(received.getOrDefault(name, Samples.NONE))))
                .filter(channel -> !Double.isNaN(channel.sent))
                .sorted(Comparator.comparingDouble(channel -> -channel.sent - channel.received))
                .toList();
    }

    private static List<Zone> zones(Profile profile, FrameRange range, int frames) {
        Map<String, Double> reruns = profile.rerunZones(range);
        return profile.ownZones(range).entrySet().stream()
                .map(own -> new Zone(
                        own.getKey(),
                        own.getValue() / frames / 1000,
                        reruns.getOrDefault(own.getKey(), 0.0) / frames / 1000))
                .sorted(Comparator.comparingDouble(zone -> -zone.total()))
                .toList();
    }
}
