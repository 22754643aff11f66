package dev.rollscope.match.story;

import dev.rollscope.analysis.peer.Rollback;
import dev.rollscope.analysis.peer.Rollbacks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows events through the passes of their frame, and through the rollbacks that moved them. */
final class Fates {
    private Fates() {}

    /** The events that one pass is known to have had. */
    record Showing(int pass, List<Happening> events) {}

    /** The second of two equal events in a pass is another event. */
    private record Key(List<String> fingerprint, int copy) {}

    private record Versions(Rollback rollback, String name, String subject) {
        static Optional<Versions> of(Moment moment, Optional<Rollback> rollback) {
            return rollback.map(during ->
                    new Versions(during, moment.what().name(), moment.what().subject()));
        }
    }

    private record Life(Happening what, int firstShowing, int lastShowing) {}

    /**
     * @param showings in recorded order, ending with the pass that stands
     * @param firstPass the frame's first, whether or not its events are known
     */
    static List<Moment> of(long frame, List<Showing> showings, int firstPass, boolean settled) {
        Map<Key, Life> lives = new LinkedHashMap<>();
        for (int showing = 0; showing < showings.size(); showing++) {
            Map<List<String>, Integer> copies = new HashMap<>();
            for (Happening what : showings.get(showing).events) {
                List<String> fingerprint = what.fingerprint();
                lives.merge(
                        new Key(fingerprint, copies.merge(fingerprint, 1, Integer::sum)),
                        new Life(what, showing, showing),
                        (known, again) -> new Life(known.what, known.firstShowing, again.lastShowing));
            }
        }
        List<Moment> moments = new ArrayList<>();
        for (Life life : lives.values()) {
            int seen = showings.get(life.firstShowing).pass;
            if (life.lastShowing < showings.size() - 1) {
                moments.add(new Moment(
                        frame, life.what, Fate.CANCELLED, seen, showings.get(life.lastShowing + 1).pass, null));
            } else {
                boolean late = life.firstShowing > 0 && showings.getFirst().pass == firstPass;
                Fate fate = !settled ? Fate.UNCONFIRMED : late ? Fate.LATE : Fate.HAPPENED;
                moments.add(new Moment(frame, life.what, fate, seen, seen, null));
            }
        }
        return moments;
    }

    /** Marks as moved or changed each cancelled event of which the same rollback brought in a version. */
    static List<Moment> withReplacements(List<Moment> moments, Rollbacks rollbacks) {
        Map<Versions, List<Moment>> broughtIn = new HashMap<>();
        Map<Versions, List<Integer>> undone = new HashMap<>();
        for (int index = 0; index < moments.size(); index++) {
            Moment moment = moments.get(index);
            int position = index;
            Versions.of(moment, rollbacks.during(moment.seenPass()))
                    .ifPresent(versions -> broughtIn
                            .computeIfAbsent(versions, _ -> new ArrayList<>())
                            .add(moment));
            Versions.of(moment, rollbacks.during(moment.undonePass()))
                    .filter(_ -> moment.fate() == Fate.CANCELLED)
                    .ifPresent(versions -> undone.computeIfAbsent(versions, _ -> new ArrayList<>())
                            .add(position));
        }
        List<Moment> paired = new ArrayList<>(moments);
        undone.forEach((versions, positions) -> {
            List<Moment> free = broughtIn.getOrDefault(versions, new ArrayList<>());
            // Versions on the very frame are handed out first, so that none goes to a neighbour.
            positions.forEach(position -> replace(paired, position, free, 0));
            positions.forEach(position -> replace(paired, position, free, Long.MAX_VALUE));
        });
        return paired;
    }

    private static void replace(List<Moment> moments, int position, List<Moment> free, long furthest) {
        Moment lost = moments.get(position);
        free.stream()
                .filter(other -> lost.fate() == Fate.CANCELLED && Math.abs(other.frame() - lost.frame()) <= furthest)
                .min(Comparator.comparingLong(other -> Math.abs(other.frame() - lost.frame())))
                .ifPresent(other -> {
                    free.remove(other);
                    moments.set(position, lost.replacedBy(other));
                });
    }
}
