package dev.rollscope.match.story;

import dev.rollscope.match.world.World;
import dev.rollscope.model.Feature;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The events of a story that the user wants to see, by player.
 *
 * @param kinds the events of each name that the story has, whether wanted or not
 * @param fates of the wanted ones
 * @param lanes one for each player, unless no event is any player's; then one for the rest if there are any
 */
public record Listing(
        Story story,
        Map<String, FateCounts> kinds,
        FateCounts fates,
        List<Moment> all,
        List<Moment> cancelled,
        List<Row> lanes) {

    /** {@code others} are those that were not cancelled. */
    public record Row(Optional<String> player, List<Moment> others, List<Moment> cancelled) {}

    /** A {@code kind} that the story lacks hides nothing. */
    public static Listing of(Story story, Optional<String> kind) {
        Map<String, FateCounts> kinds = story.moments().stream()
                .collect(Collectors.groupingBy(
                        moment -> moment.what().name(),
                        TreeMap::new,
                        Collectors.collectingAndThen(Collectors.toList(), FateCounts::of)));
        Optional<String> only = kind.filter(kinds::containsKey);
        List<Moment> all = story.moments().stream()
                .filter(moment -> only.isEmpty() || moment.what().name().equals(only.get()))
                .toList();
        Map<Optional<String>, Row> lanes = new LinkedHashMap<>();
        Function<Optional<String>, Row> empty = player -> new Row(player, new ArrayList<>(), new ArrayList<>());
        if (story.moments().isEmpty()
                || story.moments().stream()
                        .anyMatch(moment -> moment.what().player().isPresent())) {
            story.world().players().ids().forEach(player -> lanes.computeIfAbsent(Optional.of(player), empty));
        }
        for (Moment moment : all) {
            Row lane = lanes.computeIfAbsent(moment.what().player(), empty);
            (moment.fate() == Fate.CANCELLED ? lane.cancelled : lane.others).add(moment);
        }
        return new Listing(
                story,
                kinds,
                FateCounts.of(all),
                all,
                all.stream().filter(moment -> moment.fate() == Fate.CANCELLED).toList(),
                List.copyOf(lanes.values()));
    }

    /** How to get events, where there are none. */
    public String advice() {
        World world = story.world();
        boolean mayLog = world.viewer().recording().format().isNative();
        if (world.match().anyHolds(Feature.STATES)) {
            return mayLog
                    ? "Log “events” on each pass, or choose an attribute under Watch."
                    : "Choose an attribute under Watch, and its changes are listed.";
        }
        return mayLog ? "Log “events” on each pass." : "These logs hold neither events nor states.";
    }
}
