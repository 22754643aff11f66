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

/** Follows events through the passes of their frame, and through the rollbacks that moved them. */
public final class EventOutcomeTracker {
    private EventOutcomeTracker() {}

    /** The events that one pass is known to have had. */
    public record PassEvents(int pass, List<GameEvent> events) {}

    /** The second of two equal events in a pass is another event. */
    private record Key(List<String> fingerprint, int copy) {}

    private record Versions(Rollback rollback, String name, String subject) {
        static Optional<Versions> of(TrackedGameEvent tracked, Optional<Rollback> rollback) {
            return rollback.map(during ->
                    new Versions(during, tracked.event().name(), tracked.event().subject()));
        }
    }

    private record Lifetime(GameEvent event, int firstIndex, int lastIndex) {}

    /**
     * @param passEventses in recorded order, ending with the pass that stands
     * @param firstPass the frame's first, whether or not its events are known
     */
    public static List<TrackedGameEvent> of(long frame, List<PassEvents> passEventses, int firstPass, boolean settled) {
        Map<Key, Lifetime> lives = new LinkedHashMap<>();
        for (int showing = 0; showing < passEventses.size(); showing++) {
            Map<List<String>, Integer> copies = new HashMap<>();
            for (GameEvent what : passEventses.get(showing).events) {
                List<String> fingerprint = what.identityKey();
                lives.merge(
                        new Key(fingerprint, copies.merge(fingerprint, 1, Integer::sum)),
                        new Lifetime(what, showing, showing),
                        (known, again) -> new Lifetime(known.event, known.firstIndex, again.lastIndex));
            }
        }
        List<TrackedGameEvent> trackeds = new ArrayList<>();
        for (Lifetime lifetime : lives.values()) {
            int seen = passEventses.get(lifetime.firstIndex).pass;
            if (lifetime.lastIndex < passEventses.size() - 1) {
                trackeds.add(new TrackedGameEvent(
                        frame,
                        lifetime.event,
                        EventOutcome.CANCELLED,
                        seen,
                        passEventses.get(lifetime.lastIndex + 1).pass,
                        null));
            } else {
                boolean late = lifetime.firstIndex > 0 && passEventses.getFirst().pass == firstPass;
                EventOutcome outcome =
                        !settled ? EventOutcome.UNCONFIRMED : late ? EventOutcome.LATE : EventOutcome.HAPPENED;
                trackeds.add(new TrackedGameEvent(frame, lifetime.event, outcome, seen, seen, null));
            }
        }
        return trackeds;
    }

    /** Marks as moved or changed each cancelled event of which the same rollback brought in a version. */
    public static List<TrackedGameEvent> withReplacements(List<TrackedGameEvent> trackeds, RollbackIndex rollbacks) {
        Map<Versions, List<TrackedGameEvent>> broughtIn = new HashMap<>();
        Map<Versions, List<Integer>> undone = new HashMap<>();
        for (int index = 0; index < trackeds.size(); index++) {
            TrackedGameEvent tracked = trackeds.get(index);
            int position = index;
            Versions.of(tracked, rollbacks.during(tracked.seenPass()))
                    .ifPresent(versions -> broughtIn
                            .computeIfAbsent(versions, _ -> new ArrayList<>())
                            .add(tracked));
            Versions.of(tracked, rollbacks.during(tracked.undonePass()))
                    .filter(_ -> tracked.outcome() == EventOutcome.CANCELLED)
                    .ifPresent(versions -> undone.computeIfAbsent(versions, _ -> new ArrayList<>())
                            .add(position));
        }
        List<TrackedGameEvent> paired = new ArrayList<>(trackeds);
        undone.forEach((versions, positions) -> {
            List<TrackedGameEvent> free = broughtIn.getOrDefault(versions, new ArrayList<>());
            // Versions on the very frame are handed out first, so that none goes to a neighbour.
            positions.forEach(position -> replace(paired, position, free, 0));
            positions.forEach(position -> replace(paired, position, free, Long.MAX_VALUE));
        });
        return paired;
    }

    private static void replace(
            List<TrackedGameEvent> trackeds, int position, List<TrackedGameEvent> free, long furthest) {
        TrackedGameEvent lost = trackeds.get(position);
        free.stream()
                .filter(other ->
                        lost.outcome() == EventOutcome.CANCELLED && Math.abs(other.frame() - lost.frame()) <= furthest)
                .min(Comparator.comparingLong(other -> Math.abs(other.frame() - lost.frame())))
                .ifPresent(other -> {
                    free.remove(other);
                    trackeds.set(position, lost.replacedBy(other));
                });
    }
}
