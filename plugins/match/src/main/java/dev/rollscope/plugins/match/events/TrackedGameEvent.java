package dev.rollscope.plugins.match.events;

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
        EventOutcome outcome,
        int seenPass,
        int undonePass,
        @Nullable TrackedGameEvent replacement)
        implements EventOrCorrection {

    @Override
    public List<EntityIdentity> participants() {
        return event.participants();
    }

    TrackedGameEvent replacedBy(TrackedGameEvent other) {
        return new TrackedGameEvent(
                frame,
                event,
                other.frame == frame ? EventOutcome.CHANGED : EventOutcome.MOVED,
                seenPass,
                undonePass,
                other);
    }
}
