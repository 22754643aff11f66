package dev.rollscope.match.story;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.trace.Series;
import dev.rollscope.match.world.Footprint;
import dev.rollscope.match.world.World;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The viewer's match, as far as it has been read.
 *
 * @param moments by frame
 * @param corrections furthest first
 * @param jumps for each frame, the furthest correction on it
 * @param measured how many rollbacks could be measured
 * @param omitted events that are not listed, because there are too many
 * @param unread frames whose events are not known, because a record is damaged
 * @param stateless settled frames on which no change can be seen, for want of a state
 * @param progress the share of the frames that has been read
 */
public record Story(
        World world,
        Watch watch,
        List<Moment> moments,
        List<Correction> corrections,
        Series jumps,
        int measured,
        int omitted,
        int unread,
        int stateless,
        Footprint footprint,
        double progress) {

    public static Story unread(World world) {
        return of(world, Watch.Wish.OPEN.given(true), List.of(), 0);
    }

    static Story of(World world, Watch watch, Collection<Chapter> chapters, double progress) {
        List<Moment> moments =
                chapters.stream().flatMap(chapter -> chapter.moments().stream()).toList();
        List<Correction> corrections = chapters.stream()
                .flatMap(chapter -> chapter.corrections().stream())
                .sorted(Comparator.comparingDouble(Correction::distance).reversed())
                .toList();
        Map<Long, Double> furthest = new HashMap<>();
        corrections.forEach(correction -> furthest.putIfAbsent(correction.frame(), correction.distance()));
        Frames frames =
                Frames.of(furthest.keySet().stream().mapToLong(Long::longValue).toArray());
        return new Story(
                world,
                watch,
                Fates.withReplacements(moments, world.viewer().rollbacks()),
                corrections,
                new Series(frames, slot -> furthest.getOrDefault(frames.at(slot), 0.0)),
                chapters.stream().mapToInt(Chapter::measured).sum(),
                chapters.stream().mapToInt(Chapter::omitted).sum(),
                chapters.stream().mapToInt(Chapter::unread).sum(),
                chapters.stream().mapToInt(Chapter::stateless).sum(),
                Footprint.of(chapters.stream()
                        .flatMap(chapter -> chapter.places().stream())
                        .toList()),
                progress);
    }

    public boolean isWhole() {
        return progress == 1;
    }

    /** Of moments that are in order of frame, those from {@code first} to {@code last}. */
    public static List<Moment> between(List<Moment> moments, long first, long last) {
        int from =
                Bisection.countWhile(moments.size(), index -> moments.get(index).frame() < first);
        int to =
                Bisection.countWhile(moments.size(), index -> moments.get(index).frame() <= last);
        return moments.subList(from, Math.max(from, to));
    }
}
