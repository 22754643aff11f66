package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.model.Event;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.network.Address;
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
final class Trail {
    /** More hops than this are a loop, which logs without {@code set} records can seem to form. */
    private static final int MOST_HOPS = 64;

    private record Numbered(int sender, long batch) {}

    private final List<List<Hop>> byPeer;
    private final List<PeerLog> logs;
    private final Map<Numbered, List<Hop>> sendsByBatch = new HashMap<>();
    private final Map<Value, List<Hop>> sendsByValue = new HashMap<>();
    private final Map<Value, List<Hop>> setsByValue = new HashMap<>();

    private Trail(List<List<Hop>> byPeer, List<PeerLog> logs) {
        this.byPeer = byPeer;
        this.logs = logs;
    }

    static void follow(List<List<Hop>> byPeer, List<PeerLog> logs) {
        Trail trail = new Trail(byPeer, logs);
        byPeer.forEach(trail::linkWithinLog);
        List<Hop> all = byPeer.stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingLong(Hop::frame))
                .toList();
        all.forEach(trail::index);
        all.stream().filter(hop -> hop.isArrival() && hop.source == null).forEach(trail::linkAcross);
        all.forEach(Trail::findOrigin);
    }

    /** Once every attribute has been followed. Numbers may start again, so a batch is also told by when it was sent. */
    static void markArrivedBatches(List<PeerLog> logs) {
        record Sent(int sender, @Nullable Address to, long frame, OptionalLong batch) {
            static Sent of(Hop send) {
                return new Sent(
                        send.peer(), send.other(), send.frame(), send.logged().batch());
            }
        }
        List<Hop> all = logs.stream()
                .flatMap(log -> log.byPath.values().stream())
                .flatMap(List::stream)
                .toList();
        Set<Sent> arrived = new HashSet<>();
        for (Hop hop : all) {
            Hop send = hop.source;
            if (hop.isArrival()
                    && send != null
                    && send.other() != null
                    && send.op() == Event.Sync.Op.SEND
                    && send.logged().batch().isPresent()
                    && send.logged().batch().equals(hop.logged().batch())) {
                arrived.add(Sent.of(send));
            }
        }
        all.forEach(hop -> hop.batchArrived = hop.op() == Event.Sync.Op.SEND && arrived.contains(Sent.of(hop)));
    }

    private void linkWithinLog(List<Hop> hops) {
        Map<Value, Hop> held = new HashMap<>();
        Map<Value, Hop> unapplied = new HashMap<>();
        Hop newestSet = null;
        Hop previous = null;
        for (Hop hop : hops) {
            Hop same = previous != null && previous.key().equals(hop.key()) ? previous : null;
            hop.source = switch (hop.op()) {
                // A setter that logs is also called for a value that has just come in.
                case SET -> same != null && same.isArrival() ? same : null;
                case SEND -> sourceOfSend(hop, held.get(hop.key()), newestSet, same);
                case RECEIVE -> null;
                case APPLY -> unapplied.remove(hop.key());
            };
            if (hop.op() == Event.Sync.Op.RECEIVE) {
                unapplied.put(hop.key(), hop);
            }
            // A copy that comes back, or comes again, is not what the peer goes on to send.
            if (hop.op() == Event.Sync.Op.SET || (hop.isArrival() && same == null)) {
                held.put(hop.key(), hop);
            }
            newestSet = hop.op() == Event.Sync.Op.SET ? hop : hop.isArrival() ? null : newestSet;
            previous = hop;
        }
    }

    private @Nullable Hop sourceOfSend(Hop send, @Nullable Hop held, @Nullable Hop newestSet, @Nullable Hop same) {
        Hop from = held != null ? held : same != null ? same : newestSet;
        // The set of this very value may be what a gap took. Otherwise a changed value was rounded for sending.
        boolean gapBetween = from != null
                && same == null
                && logs.get(send.peer()).progress.nextGap(from.frame()).orElse(Long.MAX_VALUE) <= send.frame();
        return gapBetween ? null : from;
    }

    private void index(Hop hop) {
        if (hop.op() == Event.Sync.Op.SEND) {
            sendsByValue.computeIfAbsent(hop.key(), _ -> new ArrayList<>()).add(hop);
            hop.logged()
                    .batch()
                    .ifPresent(batch -> sendsByBatch
                            .computeIfAbsent(new Numbered(hop.peer(), batch), _ -> new ArrayList<>())
                            .add(hop));
        } else if (hop.op() == Event.Sync.Op.SET && hop.source == null) {
            setsByValue.computeIfAbsent(hop.key(), _ -> new ArrayList<>()).add(hop);
        }
    }

    private void linkAcross(Hop arrival) {
        Address sender = arrival.other();
        Predicate<Hop> fits = send -> send.peer() != arrival.peer()
                && send.isSendTo(arrival.peer())
                && (sender == null || sender.is(send.peer()));
        OptionalLong batch = arrival.logged().batch();
        Hop found = null;
        if (batch.isPresent()) {
            List<Hop> inBatch = IntStream.range(0, byPeer.size())
                    .filter(peer -> sender == null || sender.is(peer))
                    .boxed()
                    .flatMap(peer ->
                            sendsByBatch.getOrDefault(new Numbered(peer, batch.getAsLong()), List.of()).stream())
                    .sorted(Comparator.comparingLong(Hop::frame))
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
    private static @Nullable Hop nearest(List<Hop> byFrame, Hop arrival, Predicate<Hop> fits) {
        int split = Bisection.countWhile(byFrame.size(), at -> byFrame.get(at).frame() <= arrival.frame());
        Hop before = first(byFrame.subList(0, split).reversed(), fits);
        Hop after = first(byFrame.subList(split, byFrame.size()), fits);
        // Arriving after the sending is the rule, so the other way round has to be much nearer.
        return before == null
                        || (after != null && 4 * (after.frame() - arrival.frame()) < arrival.frame() - before.frame())
                ? after
                : before;
    }

    private static @Nullable Hop first(List<Hop> hops, Predicate<Hop> fits) {
        for (Hop hop : hops.subList(0, Math.min(hops.size(), MOST_HOPS * MOST_HOPS))) {
            if (fits.test(hop)) {
                return hop;
            }
        }
        return null;
    }

    private static void findOrigin(Hop hop) {
        Hop at = hop;
        for (int hops = 0; hops < MOST_HOPS && at.origin == null && at.source != null; hops++) {
            at = at.source;
        }
        at.origin = at.origin();
        hop.origin = at.origin;
    }
}
