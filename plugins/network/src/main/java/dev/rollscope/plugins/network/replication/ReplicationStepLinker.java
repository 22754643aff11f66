package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.model.Event;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.network.PeerAddress;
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

/** Links the steps of one attribute across the logs, each to the step that it has its value from. */
public final class ReplicationStepLinker {
    /** More hops than this are a loop, which logs without {@code set} records can seem to form. */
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

    /** Once every attribute has been followed. Numbers may start again, so a batch is also told by when it was sent. */
    public static void markArrivedBatches(List<PeerReplicationLog> logs) {
        record Sent(int sender, @Nullable PeerAddress to, long frame, OptionalLong batch) {
            static Sent of(ReplicationStep send) {
                return new Sent(
                        send.peer(), send.other(), send.frame(), send.logged().batch());
            }
        }
        List<ReplicationStep> all = logs.stream()
                .flatMap(log -> log.byPath.values().stream())
                .flatMap(List::stream)
                .toList();
        Set<Sent> arrived = new HashSet<>();
        for (ReplicationStep step : all) {
            ReplicationStep send = step.source;
            if (step.isArrival()
                    && send != null
                    && send.other() != null
                    && send.op() == Event.Sync.Op.SEND
                    && send.logged().batch().isPresent()
                    && send.logged().batch().equals(step.logged().batch())) {
                arrived.add(Sent.of(send));
            }
        }
        all.forEach(step -> step.batchArrived = step.op() == Event.Sync.Op.SEND && arrived.contains(Sent.of(step)));
    }

    private void linkWithinLog(List<ReplicationStep> steps) {
        Map<Value, ReplicationStep> held = new HashMap<>();
        Map<Value, ReplicationStep> unapplied = new HashMap<>();
        ReplicationStep newestSet = null;
        ReplicationStep previous = null;
        for (ReplicationStep step : steps) {
            ReplicationStep same = previous != null && previous.key().equals(step.key()) ? previous : null;
            step.source = switch (step.op()) {
                // A setter that logs is also called for a value that has just come in.
                case SET -> same != null && same.isArrival() ? same : null;
                case SEND -> sourceOfSend(step, held.get(step.key()), newestSet, same);
                case RECEIVE -> null;
                case APPLY -> unapplied.remove(step.key());
            };
            if (step.op() == Event.Sync.Op.RECEIVE) {
                unapplied.put(step.key(), step);
            }
            // A copy that comes back, or comes again, is not what the peer goes on to send.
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
        // The set of this very value may be what a gap took. Otherwise a changed value was rounded for sending.
        boolean gapBetween = from != null
                && same == null
                && logs.get(send.peer()).progress.nextGap(from.frame()).orElse(Long.MAX_VALUE) <= send.frame();
        return gapBetween ? null : from;
    }

    private void index(ReplicationStep step) {
        if (step.op() == Event.Sync.Op.SEND) {
            sendsByValue.computeIfAbsent(step.key(), _ -> new ArrayList<>()).add(step);
            step.logged()
                    .batch()
                    .ifPresent(batch -> sendsByBatch
                            .computeIfAbsent(new Numbered(step.peer(), batch), _ -> new ArrayList<>())
                            .add(step));
        } else if (step.op() == Event.Sync.Op.SET && step.source == null) {
            setsByValue.computeIfAbsent(step.key(), _ -> new ArrayList<>()).add(step);
        }
    }

    private void linkAcross(ReplicationStep arrival) {
        PeerAddress sender = arrival.other();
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
        arrival.source = found != null
                ? found
                : nearest(
                        setsByValue.getOrDefault(arrival.key(), List.of()),
                        arrival,
                        set -> set.peer() != arrival.peer());
    }

    /** The last before the arrival or the first after it, whichever is nearer: a sender may be frames ahead. */
    private static @Nullable ReplicationStep nearest(
            List<ReplicationStep> byFrame, ReplicationStep arrival, Predicate<ReplicationStep> fits) {
        int split =
                BinarySearch.countWhile(byFrame.size(), at -> byFrame.get(at).frame() <= arrival.frame());
        ReplicationStep before = first(byFrame.subList(0, split).reversed(), fits);
        ReplicationStep after = first(byFrame.subList(split, byFrame.size()), fits);
        // Arriving after the sending is the rule, so the other way round has to be much nearer.
        return before == null
                        || (after != null && 4 * (after.frame() - arrival.frame()) < arrival.frame() - before.frame())
                ? after
                : before;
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
        for (int hops = 0; hops < MAX_CHAIN && at.origin == null && at.source != null; hops++) {
            at = at.source;
        }
        at.origin = at.origin();
        step.origin = at.origin;
    }
}
