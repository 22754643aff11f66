package dev.rollscope.plugins.match.scan;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Feature;
import dev.rollscope.plugins.match.events.EventOutcome;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.scene.PeerWorldView;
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
 * @param counts of the wanted ones
 * @param lanes one for each player, unless no event is any player's; then one for the rest if there are any
 */
public record FilteredEventList(
        EventScanResult scan,
        Map<String, Counts> kinds,
        Counts counts,
        List<TrackedGameEvent> all,
        List<TrackedGameEvent> cancelled,
        List<PlayerLane> lanes) {

    /** {@code others} are those that were not cancelled. */
    public record PlayerLane(
            Optional<String> player, List<TrackedGameEvent> others, List<TrackedGameEvent> cancelled) {}

    /** A {@code kind} that the story lacks hides nothing. */
    public static FilteredEventList of(EventScanResult result, Optional<String> kind) {
        Map<String, Counts> kinds = result.events().stream()
                .collect(Collectors.groupingBy(
                        tracked -> tracked.event().name(),
                        TreeMap::new,
                        Collectors.collectingAndThen(Collectors.toList(), Counts::of)));
        Optional<String> only = kind.filter(kinds::containsKey);
        List<TrackedGameEvent> all = result.events().stream()
                .filter(tracked -> only.isEmpty() || tracked.event().name().equals(only.get()))
                .toList();
        Map<Optional<String>, PlayerLane> lanes = new LinkedHashMap<>();
        Function<Optional<String>, PlayerLane> empty =
                player -> new PlayerLane(player, new ArrayList<>(), new ArrayList<>());
        if (result.events().isEmpty()
                || result.events().stream()
                        .anyMatch(tracked -> tracked.event().player().isPresent())) {
            result.world().players().ids().forEach(player -> lanes.computeIfAbsent(Optional.of(player), empty));
        }
        for (TrackedGameEvent tracked : all) {
            PlayerLane lane = lanes.computeIfAbsent(tracked.event().player(), empty);
            (tracked.outcome() == EventOutcome.CANCELLED ? lane.cancelled : lane.others).add(tracked);
        }
        return new FilteredEventList(
                result,
                kinds,
                Counts.of(all),
                all,
                all.stream()
                        .filter(tracked -> tracked.outcome() == EventOutcome.CANCELLED)
                        .toList(),
                List.copyOf(lanes.values()));
    }

    /** How to get events, where there are none. */
    public String advice() {
        PeerWorldView world = scan.world();
        boolean mayLog = world.viewer().recording().format().extensible();
        if (world.match().anyHolds(Feature.STATES)) {
            return mayLog
                    ? "Log “events” on each pass, or choose an attribute under Watch."
                    : "Choose an attribute under Watch, and its changes are listed.";
        }
        return mayLog ? "Log “events” on each pass." : "These logs hold neither events nor states.";
    }

    /** How many events had each fate. One that moved or changed is counted as happened once, as what it became. */
    public record Counts(Map<EventOutcome, Long> byOutcome) {
        public static Counts of(List<TrackedGameEvent> trackeds) {
            return new Counts(
                    trackeds.stream().collect(Collectors.groupingBy(TrackedGameEvent::outcome, Collectors.counting())));
        }

        public long count(EventOutcome outcome) {
            return byOutcome.getOrDefault(outcome, 0L);
        }

        public long happened() {
            return count(EventOutcome.HAPPENED) + count(EventOutcome.LATE);
        }

        /** "9 happened, 3 cancelled". */
        public String describe() {
            List<String> parts = new ArrayList<>(List.of(NumberFormatter.whole(happened()) + " happened"));
            for (EventOutcome outcome : List.of(EventOutcome.CANCELLED, EventOutcome.UNCONFIRMED)) {
                if (count(outcome) > 0) {
                    parts.add(NumberFormatter.whole(count(outcome)) + " " + outcome.label());
                }
            }
            return String.join(", ", parts);
        }
    }
}
