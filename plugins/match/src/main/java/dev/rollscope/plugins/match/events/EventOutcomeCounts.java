package dev.rollscope.plugins.match.events;

import dev.rollscope.analysis.text.NumberFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** How many events had each fate. One that moved or changed is counted as happened once, as what it became. */
public record EventOutcomeCounts(Map<EventOutcome, Long> byOutcome) {
    public static EventOutcomeCounts of(List<TrackedGameEvent> trackeds) {
        return new EventOutcomeCounts(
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
