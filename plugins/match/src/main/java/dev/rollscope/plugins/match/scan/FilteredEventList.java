package dev.rollscope.plugins.match.scan;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Feature;
import dev.rollscope.plugins.match.events.EventRollbackOutcome;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.scene.MatchAsSeenByPeer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The scanned events that pass the user's filter, grouped by player.
 *
 * @param kinds the counts for each event name, before filtering
 * @param counts after filtering
 * @param lanes one for each player if any event has a player, and one more if some have none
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

    /** If no event is named {@code kind}, nothing is filtered out. */
    public static FilteredEventList of(EventScanResult result, Optional<String> kind) {
        var counting = Collectors.collectingAndThen(Collectors.toList(), Counts::of);
        Map<String, Counts> kinds = result.events().stream()
                .collect(Collectors.groupingBy(tracked -> tracked.event().name(), TreeMap::new, counting));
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
            (tracked.isCancelled() ? lane.cancelled : lane.others).add(tracked);
        }
        List<TrackedGameEvent> cancelled =
                all.stream().filter(TrackedGameEvent::isCancelled).toList();
        return new FilteredEventList(result, kinds, Counts.of(all), all, cancelled, List.copyOf(lanes.values()));
    }

    /** What to do if there are no events. */
    public String advice() {
        MatchAsSeenByPeer world = scan.world();
        boolean mayLog = world.viewer().recording().format().extensible();
        if (world.match().anyHolds(Feature.STATES)) {
            return mayLog
                    ? "Log “events” on each pass, or choose an attribute under Watch."
                    : "Choose an attribute under Watch, and its changes are listed.";
        }
        return mayLog ? "Log “events” on each pass." : "These logs hold neither events nor states.";
    }

    /** The number of events with each outcome. For a moved or changed event, only its replacement has happened. */
    public record Counts(Map<EventRollbackOutcome, Long> byOutcome) {
        static Counts of(List<TrackedGameEvent> events) {
            return new Counts(
                    events.stream().collect(Collectors.groupingBy(TrackedGameEvent::outcome, Collectors.counting())));
        }

        public long count(EventRollbackOutcome outcome) {
            return byOutcome.getOrDefault(outcome, 0L);
        }

        public long happened() {
            return count(EventRollbackOutcome.HAPPENED) + count(EventRollbackOutcome.LATE);
        }

        /** "9 happened, 3 cancelled". */
        public String describe() {
            List<String> parts = new ArrayList<>(List.of(NumberFormatter.whole(happened()) + " happened"));
            for (EventRollbackOutcome outcome :
                    List.of(EventRollbackOutcome.CANCELLED, EventRollbackOutcome.UNCONFIRMED)) {
                if (count(outcome) > 0) {
                    parts.add(NumberFormatter.whole(count(outcome)) + " " + outcome.label());
                }
            }
            return String.join(", ", parts);
        }
    }
}
