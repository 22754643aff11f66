package dev.rollscope.plugins.match.events;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.index.RollbackIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides what became of each event, by comparing the passes of its frame and of the frames around it. */
public final class EventOutcomeTracker {
    private EventOutcomeTracker() {}

    /** The events that one pass is known to have had. */
    public record PassEvents(int pass, List<GameEvent> events) {}

    /** {@code copy} tells apart equal events within one pass. */
    private record Key(List<String> identity, int copy) {}

    /** Events with the same key may replace each other. */
    private record Versions(Rollback rollback, String name, String subject) {
        static Optional<Versions> of(GameEvent event, Optional<Rollback> rollback) {
            return rollback.map(during -> new Versions(during, event.name(), event.subject()));
        }
    }

    private record Lifetime(GameEvent event, int firstIndex, int lastIndex) {}

    /** The events of one frame.
     *
     * @param passes in recorded order, ending with the frame's final pass
     * @param firstPass the frame's first pass, whether or not its events are known
     */
    public static List<TrackedGameEvent> of(long frame, List<PassEvents> passes, int firstPass, boolean settled) {
        Map<Key, Lifetime> lives = new LinkedHashMap<>();
        for (int index = 0; index < passes.size(); index++) {
            Map<List<String>, Integer> copies = new HashMap<>();
            for (GameEvent event : passes.get(index).events) {
                List<String> identity = event.identityKey();
                lives.merge(
                        new Key(identity, copies.merge(identity, 1, Integer::sum)),
                        new Lifetime(event, index, index),
                        (known, again) -> new Lifetime(known.event, known.firstIndex, again.lastIndex));
            }
        }
        List<TrackedGameEvent> events = new ArrayList<>();
        for (Lifetime lifetime : lives.values()) {
            int seen = passes.get(lifetime.firstIndex).pass;
            if (lifetime.lastIndex < passes.size() - 1) {
                int undone = passes.get(lifetime.lastIndex + 1).pass;
                events.add(new TrackedGameEvent(
                        frame, lifetime.event, EventRollbackOutcome.CANCELLED, seen, undone, null));
            } else {
                boolean late = lifetime.firstIndex > 0 && passes.getFirst().pass == firstPass;
                EventRollbackOutcome outcome = !settled
                        ? EventRollbackOutcome.UNCONFIRMED
                        : late ? EventRollbackOutcome.LATE : EventRollbackOutcome.HAPPENED;
                events.add(new TrackedGameEvent(frame, lifetime.event, outcome, seen, seen, null));
            }
        }
        return events;
    }

    /** A cancelled event becomes moved or changed if the rollback that undid it produced a similar one. */
    public static List<TrackedGameEvent> withReplacements(List<TrackedGameEvent> events, RollbackIndex rollbacks) {
        Map<Versions, List<TrackedGameEvent>> broughtIn = new HashMap<>();
        Map<Versions, List<Integer>> undone = new HashMap<>();
        for (int index = 0; index < events.size(); index++) {
            TrackedGameEvent tracked = events.get(index);
            int position = index;
            Versions.of(tracked.event(), rollbacks.during(tracked.seenPass()))
                    .ifPresent(versions -> broughtIn
                            .computeIfAbsent(versions, _ -> new ArrayList<>())
                            .add(tracked));
            Versions.of(tracked.event(), rollbacks.during(tracked.undonePass()))
                    .filter(_ -> tracked.isCancelled())
                    .ifPresent(versions -> undone.computeIfAbsent(versions, _ -> new ArrayList<>())
                            .add(position));
        }
        List<TrackedGameEvent> paired = new ArrayList<>(events);
        undone.forEach((versions, positions) -> {
            List<TrackedGameEvent> free = broughtIn.getOrDefault(versions, new ArrayList<>());
            // Pairs events on the same frame first, so that a neighbour does not take their replacement.
            positions.forEach(position -> replace(paired, position, free, 0));
            positions.forEach(position -> replace(paired, position, free, Long.MAX_VALUE));
        });
        return paired;
    }

    private static void replace(
            List<TrackedGameEvent> events, int position, List<TrackedGameEvent> free, long furthest) {
        TrackedGameEvent lost = events.get(position);
        free.stream()
                .filter(other -> lost.isCancelled() && Math.abs(other.frame() - lost.frame()) <= furthest)
                .min(Comparator.comparingLong(other -> Math.abs(other.frame() - lost.frame())))
                .ifPresent(other -> {
                    free.remove(other);
                    events.set(position, lost.replacedBy(other));
                });
    }
}
