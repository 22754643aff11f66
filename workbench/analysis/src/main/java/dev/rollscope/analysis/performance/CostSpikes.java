package dev.rollscope.analysis.performance;

import dev.rollscope.analysis.performance.sampling.PeerPerformanceSamples;
import dev.rollscope.analysis.performance.sampling.PerformanceSampleKind;
import dev.rollscope.analysis.performance.sampling.PerformanceSamplesByFrame;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The frames whose first pass cost more than twice the median of the five frames around them. Resimulation is left out,
 * so a spike is the game's doing and not the network's.
 *
 * @param period the interval in frames at which most of them recur, if any
 * @param zone the zone that grows most on them
 */
@PluginApi
public record CostSpikes(int count, OptionalLong period, Optional<String> zone) {
    private static final int MIN_REPEATS = 4;

    static CostSpikes of(PeerPerformanceSamples profile, FrameRange range) {
        PerformanceSamplesByFrame spikes =
                profile.samples(PerformanceSampleKind.SPIKES).within(range);
        return new CostSpikes(
                spikes.size(), period(spikes), spikes.isEmpty() ? Optional.empty() : zone(profile, spikes, range));
    }

    /** The commonest interval, if two in three spikes keep to it. Some intervals may pass without a spike. */
    private static OptionalLong period(PerformanceSamplesByFrame spikes) {
        Tally distance =
                commonest(IntStream.range(1, spikes.size()).mapToLong(at -> spikes.frame(at) - spikes.frame(at - 1)));
        if (distance.value < 2 || distance.count < MIN_REPEATS) {
            return OptionalLong.empty();
        }
        Tally phase = commonest(
                IntStream.range(0, spikes.size()).mapToLong(at -> Math.floorMod(spikes.frame(at), distance.value)));
        return 3 * phase.count >= 2L * spikes.size() ? OptionalLong.of(distance.value) : OptionalLong.empty();
    }

    private record Tally(long value, long count) {}

    private static Tally commonest(LongStream values) {
        Map<Long, Long> counts = new TreeMap<>();
        values.forEach(value -> counts.merge(value, 1L, Long::sum));
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(most -> new Tally(most.getKey(), most.getValue()))
                .orElse(new Tally(0, 0));
    }

    /** The zone that accounts for at least half of the spikes' extra cost, if any. */
    private static Optional<String> zone(
            PeerPerformanceSamples profile, PerformanceSamplesByFrame spikes, FrameRange range) {
        Map<String, Double> overall = profile.firstPassZones(range);
        Map<String, Double> excess = profile.zonesOf(IntStream.range(0, spikes.size())
                .map(at -> profile.peer().index().firstRow(profile.frames().slotOf(spikes.frame(at))))
                .toArray());
        int others = Math.max(1, profile.frames().countIn(range.first(), range.last()) - spikes.size());
        excess.replaceAll(
                (name, micros) -> micros - (overall.getOrDefault(name, 0.0) - micros) * spikes.size() / others);
        return excess.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .filter(zone -> 2 * zone.getValue() >= spikes.sum())
                .map(Map.Entry::getKey);
    }

    /** "every 10 frames, in Minions.think". */
    public String describe() {
        if (count == 0) {
            return "none";
        }
        return (period.isPresent() ? "every " + period.getAsLong() + " frames" : MessagePhrases.count(count, "frame"))
                + zone.map(name -> ", in " + name).orElse("");
    }
}
