package dev.rollscope.analysis.performance;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureCalculator;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.analysis.performance.sampling.PeerPerformanceSamples;
import dev.rollscope.analysis.performance.sampling.PerformanceSampleKind;
import dev.rollscope.analysis.performance.sampling.PerformanceSamplesByFrame;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.RecordingHeader;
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
 * One peer's figures over some frames, as the commands, the window and the report show them. It keeps no reference to
 * the log, so those of a whole folder fit in memory.
 *
 * @param modelled whether the times come from a model of the game's costs, and not from a clock
 * @param damaged whether records are lost, so that the figures may be too good
 * @param caveats what else a reader of the figures should know, as sentences
 * @param zones costliest first
 */
@PluginApi
public record PeerStatistics(
        String peer,
        String file,
        Format format,
        RecordingHeader.Role role,
        @Nullable String build,
        @Nullable String platform,
        boolean modelled,
        boolean damaged,
        List<String> caveats,
        PeerTotals totals,
        Map<PerformanceFigure, PerformanceFigureValue> figures,
        List<Channel> channels,
        List<Zone> zones,
        Views views,
        CostSpikes spikes,
        FrameCostHistogram frameCosts,
        Optional<WorstSecond> worstSecond) {

    /** In bytes per second. */
    public record Channel(String name, double sent, double received) {}

    /** In milliseconds per frame: in its first pass, and in the resimulation before it. */
    public record Zone(String name, double firstPass, double resimulation) {
        public double total() {
            return firstPass + resimulation;
        }

        Zone over(int divisor) {
            return new Zone(name, firstPass / divisor, resimulation / divisor);
        }

        Zone plus(Zone other) {
            return new Zone(name, firstPass + other.firstPass, resimulation + other.resimulation);
        }
    }

    /** How often rollbacks rebound or recreated an entity's view. Valid only if the share recreated is known. */
    public record Views(long rebinds, long recreations) {}

    static PeerStatistics of(Match match, PeerTotals totals, PerformanceFigureCalculator calculator) {
        PeerPerformanceSamples profile = calculator.profile();
        FrameRange range = calculator.range();
        RecordingHeader header = profile.peer().recording().header();
        Map<PerformanceFigure, PerformanceFigureValue> figures = new EnumMap<>(PerformanceFigure.class);
        for (PerformanceFigure figure : PerformanceFigure.values()) {
            figures.put(figure, calculator.valueOf(figure));
        }
        int frames = profile.frames().countIn(range.first(), range.last());
        return new PeerStatistics(
                profile.peer().name(),
                profile.peer().recording().origin().file(),
                profile.peer().recording().format(),
                header.role(),
                header.build(),
                header.platform(),
                profile.isModelled(),
                profile.isDamaged(),
                caveats(profile),
                totals,
                figures,
                channels(calculator),
                frames == 0 ? List.of() : zones(profile, range, frames),
                new Views(
                        count(profile, PerformanceSampleKind.REBINDS, range),
                        count(profile, PerformanceSampleKind.RECREATIONS, range)),
                CostSpikes.of(profile, range),
                FrameCostHistogram.of(
                        profile.samples(PerformanceSampleKind.FRAME_COST).within(range)),
                WorstSecond.of(match, profile, range));
    }

    public PerformanceFigureValue value(PerformanceFigure figure) {
        return requireNonNull(figures.get(figure));
    }

    public Optional<Zone> zone(String name) {
        return zones.stream().filter(zone -> zone.name.equals(name)).findFirst();
    }

    private static long count(PeerPerformanceSamples profile, PerformanceSampleKind kind, FrameRange range) {
        return Math.round(profile.samples(kind).within(range).sum());
    }

    private static List<String> caveats(PeerPerformanceSamples profile) {
        List<String> caveats = new ArrayList<>();
        if (profile.isModelled()) {
            caveats.add("Times are modelled, not measured.");
        }
        if (profile.isDamaged()) {
            caveats.add("Records are lost or damaged, so the figures may be too good.");
        }
        if (profile.has(PerformanceSampleKind.FIRST_PASS_COST)
                && profile.samples(PerformanceSampleKind.FRAME_COST).size()
                        < 0.99 * (profile.frames().size() - 1)) {
            caveats.add("Frame cost leaves out the frames for which some pass has no cost.");
        }
        if (profile.infersStalls() && profile.has(PerformanceSampleKind.STALLS)) {
            caveats.add("Where no stall is marked, a wait of over " + PeerPerformanceSamples.STALL_FRAME_TIMES
                    + " frame times counts as one.");
        }
        if (profile.peer().recording().infers(Feature.GUESSES)
                && profile.predictions().missingFeature().isEmpty()) {
            caveats.add("Predictions and mispredictions are inferred: the log does not state them.");
        }
        return List.copyOf(caveats);
    }

    private static List<Channel> channels(PerformanceFigureCalculator calculator) {
        Map<String, PerformanceSamplesByFrame> sent =
                calculator.profile().traffic(true).channels();
        Map<String, PerformanceSamplesByFrame> received =
                calculator.profile().traffic(false).channels();
        ToDoubleFunction<PerformanceSamplesByFrame> rate = bytes ->
                calculator.perSecond(bytes.within(calculator.range()).sum()).orNaN();
        return Stream.concat(sent.keySet().stream(), received.keySet().stream())
                .distinct()
                .map(name -> new Channel(
                        name,
                        rate.applyAsDouble(sent.getOrDefault(name, PerformanceSamplesByFrame.NONE)),
                        rate.applyAsDouble(received.getOrDefault(name, PerformanceSamplesByFrame.NONE))))
                .filter(channel -> !Double.isNaN(channel.sent))
                .sorted(Comparator.comparingDouble(channel -> -channel.sent - channel.received))
                .toList();
    }

    private static List<Zone> zones(PeerPerformanceSamples profile, FrameRange range, int frames) {
        Map<String, Double> resimulation = profile.resimulationZones(range);
        return profile.firstPassZones(range).entrySet().stream()
                .map(own -> new Zone(own.getKey(), own.getValue(), resimulation.getOrDefault(own.getKey(), 0.0)))
                .map(micros -> micros.over(frames).over(1000))
                .sorted(Comparator.comparingDouble(zone -> -zone.total()))
                .toList();
    }
}
