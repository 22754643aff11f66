package dev.rollscope.plugins.match.events;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event and what became of it.
 *
 * @param seenPass the first pass that had it
 * @param undonePass the pass that no longer had it, or else {@code seenPass}
 * @param replacement what a moved or changed event became
 */
public record TrackedGameEvent(
        long frame,
        GameEvent event,
        EventRollbackOutcome outcome,
        int seenPass,
        int undonePass,
        @Nullable TrackedGameEvent replacement)
        implements EventOrCorrection {

    @Override
    public List<EntityIdentity> participants() {
        return event.participants();
    }

    public boolean isCancelled() {
        return outcome == EventRollbackOutcome.CANCELLED;
    }

    TrackedGameEvent replacedBy(TrackedGameEvent other) {
        EventRollbackOutcome replaced =
                other.frame == frame ? EventRollbackOutcome.CHANGED : EventRollbackOutcome.MOVED;
        return new TrackedGameEvent(frame, event, replaced, seenPass, undonePass, other);
    }

    /** How many of the events, which are sorted by frame, are on or before a frame. */
    public static int countUpTo(List<TrackedGameEvent> events, long frame) {
        return BinarySearch.countWhile(events.size(), index -> events.get(index).frame <= frame);
    }

    /** The events, which are sorted by frame, from {@code first} to {@code last} inclusive. */
    public static List<TrackedGameEvent> between(List<TrackedGameEvent> events, long first, long last) {
        int from = BinarySearch.countWhile(events.size(), index -> events.get(index).frame < first);
        return events.subList(from, Math.max(from, countUpTo(events, last)));
    }
}
