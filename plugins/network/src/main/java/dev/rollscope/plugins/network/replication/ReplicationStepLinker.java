package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.model.Event;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.network.PeerLinkEndpoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Links each step of one attribute to the step that it got its value from, within a log and across logs. */
public final class ReplicationStepLinker {
    /** A longer chain is taken for a loop, which logs without {@code set} records can appear to have. */
    private static final int MAX_CHAIN = 64;

    private record Numbered(int sender, long batch) {}

    private final List<List<ReplicationStep>> byPeer;
    private final List<PeerReplicationLog> logs;
    private final Map<Numbered, List<ReplicationStep>> sendsByBatch = new HashMap<>();
    private final Map<Value, List<ReplicationStep>> sendsByValue = new HashMap<>();
    private final Map<Value, List<ReplicationStep>> setsByValue = new HashMap<>();

    private ReplicationStepLinker(List<List<ReplicationStep>> byPeer, List<PeerReplicationLog> logs) {
        this.byPeer = byPeer;
        this.logs = logs;
    }

    public static void link(List<List<ReplicationStep>> byPeer, List<PeerReplicationLog> logs) {
        ReplicationStepLinker linker = new ReplicationStepLinker(byPeer, logs);
        byPeer.forEach(linker::linkWithinLog);
        List<ReplicationStep> all = byPeer.stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingLong(ReplicationStep::frame))
                .toList();
        all.forEach(linker::index);
        all.stream().filter(step -> step.isArrival() && step.source == null).forEach(linker::linkAcross);
        all.forEach(ReplicationStepLinker::findOrigin);
    }

    /** Call it after every attribute has been linked. */
    public static void markArrivedBatches(List<PeerReplicationLog> logs) {
        List<ReplicationStep> all =
                logs.stream().flatMap(PeerReplicationLog::steps).toList();
        Set<ReplicationStep.Batch> arrived = new HashSet<>();
        for (ReplicationStep step : all) {
            ReplicationStep send = step.source;
            if (step.isArrival()
                    && send != null
                    && send.other() != null
                    && send.op() == Event.Sync.Op.SEND
                    && send.logged().batch().isPresent()
                    && send.logged().batch().equals(step.logged().batch())) {
                arrived.add(send.batch());
            }
        }
        all.forEach(step -> step.batchArrived = step.op() == Event.Sync.Op.SEND && arrived.contains(step.batch()));
    }

    private void linkWithinLog(List<ReplicationStep> steps) {
        Map<Value, ReplicationStep> held = new HashMap<>();
        Map<Value, ReplicationStep> unapplied = new HashMap<>();
        ReplicationStep newestSet = null;
        ReplicationStep previous = null;
        for (ReplicationStep step : steps) {
            ReplicationStep same = previous != null && previous.key().equals(step.key()) ? previous : null;
            step.source = switch (step.op()) {
                // A game may call its logging setter for a value that it has just received.
                case SET -> same != null && same.isArrival() ? same : null;
                case SEND -> sourceOfSend(step, held.get(step.key()), newestSet, same);
                case RECEIVE -> null;
                case APPLY -> unapplied.remove(step.key());
            };
            if (step.op() == Event.Sync.Op.RECEIVE) {
                unapplied.put(step.key(), step);
            }
            // An echo or a duplicate of the held value does not replace its source.
            if (step.op() == Event.Sync.Op.SET || (step.isArrival() && same == null)) {
                held.put(step.key(), step);
            }
            newestSet = step.op() == Event.Sync.Op.SET ? step : step.isArrival() ? null : newestSet;
            previous = step;
        }
    }

    private @Nullable ReplicationStep sourceOfSend(
            ReplicationStep send,
            @Nullable ReplicationStep held,
            @Nullable ReplicationStep newestSet,
            @Nullable ReplicationStep same) {
        ReplicationStep from = held != null ? held : same != null ? same : newestSet;
        // If the values differ, the set one was rounded for sending, unless a gap in the log hides another set.
        boolean gapBetween =
                from != null && same == null && logs.get(send.peer()).progress.nextGap(from.frame()) <= send.frame();
        return gapBetween ? null : from;
    }

    private void index(ReplicationStep step) {
        if (step.op() == Event.Sync.Op.SEND) {
            sendsByValue.computeIfAbsent(step.key(), _ -> new ArrayList<>()).add(step);
            OptionalLong batch = step.logged().batch();
            if (batch.isPresent()) {
                Numbered key = new Numbered(step.peer(), batch.getAsLong());
                sendsByBatch.computeIfAbsent(key, _ -> new ArrayList<>()).add(step);
            }
        } else if (step.op() == Event.Sync.Op.SET && step.source == null) {
            setsByValue.computeIfAbsent(step.key(), _ -> new ArrayList<>()).add(step);
        }
    }

    private void linkAcross(ReplicationStep arrival) {
        PeerLinkEndpoint sender = arrival.other();
        Predicate<ReplicationStep> fits = send -> send.peer() != arrival.peer()
                && send.isSendTo(arrival.peer())
                && (sender == null || sender.is(send.peer()));
        OptionalLong batch = arrival.logged().batch();
        ReplicationStep found = null;
        if (batch.isPresent()) {
            List<ReplicationStep> inBatch = IntStream.range(0, byPeer.size())
                    .filter(peer -> sender == null || sender.is(peer))
                    .boxed()
                    .flatMap(peer ->
                            sendsByBatch.getOrDefault(new Numbered(peer, batch.getAsLong()), List.of()).stream())
                    .sorted(Comparator.comparingLong(ReplicationStep::frame))
                    .toList();
            found = nearest(inBatch, arrival, fits.and(send -> send.key().equals(arrival.key())));
            found = found != null ? found : nearest(inBatch, arrival, fits);
        }
        found = found != null ? found : nearest(sendsByValue.getOrDefault(arrival.key(), List.of()), arrival, fits);
        List<ReplicationStep> sets = setsByValue.getOrDefault(arrival.key(), List.of());
        arrival.source = found != null ? found : nearest(sets, arrival, set -> set.peer() != arrival.peer());
    }

    /**
     * The fitting step nearest to the arrival. It may have a later frame, because a sender can run ahead of its
     * receiver.
     */
    private static @Nullable ReplicationStep nearest(
            List<ReplicationStep> byFrame, ReplicationStep arrival, Predicate<ReplicationStep> fits) {
        int split =
                BinarySearch.countWhile(byFrame.size(), at -> byFrame.get(at).frame() <= arrival.frame());
        ReplicationStep before = first(byFrame.subList(0, split).reversed(), fits);
        ReplicationStep after = first(byFrame.subList(split, byFrame.size()), fits);
        if (before == null || after == null) {
            return before == null ? after : before;
        }
        // A send usually has an earlier frame than its arrival, so a later one must be much nearer to win.
        return 4 * (after.frame() - arrival.frame()) < arrival.frame() - before.frame() ? after : before;
    }

    private static @Nullable ReplicationStep first(List<ReplicationStep> steps, Predicate<ReplicationStep> fits) {
        for (ReplicationStep step : steps.subList(0, Math.min(steps.size(), MAX_CHAIN * MAX_CHAIN))) {
            if (fits.test(step)) {
                return step;
            }
        }
        return null;
    }

    private static void findOrigin(ReplicationStep step) {
        ReplicationStep at = step;
        for (int length = 0; length < MAX_CHAIN && at.origin == null && at.source != null; length++) {
            at = at.source;
        }
        at.origin = at.origin();
        step.origin = at.origin;
    }
}
