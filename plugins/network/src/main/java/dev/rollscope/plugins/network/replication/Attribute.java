package dev.rollscope.plugins.network.replication;

import dev.rollscope.model.Event;
import dev.rollscope.model.value.AttributePath;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Everything that the logs hold of one replicated attribute.
 *
 * @param hops by peer, in the order of their frames
 * @param updates in the order of their frames
 * @param bytes those sent, counted at the receiver where the sender's log does not
 * @param broadcastChecked whether the headers tell, for every client, if it is meant to have the attribute
 */
public record Attribute(
        String path,
        Schema schema,
        List<List<Hop>> hops,
        List<Update> updates,
        List<Delivery> faults,
        OptionalLong bytes,
        boolean broadcastChecked) {
    /**
     * How one peer was served.
     *
     * @param batches the messages that brought the attribute, {@code fullSyncs} of them in a full sync
     */
    public record Service(int peer, int owed, int arrived, Optional<Lags> lags, long batches, long fullSyncs) {}

    static Attribute of(
            String path, Schema schema, List<List<Hop>> byPeer, List<Update> updates, boolean broadcastChecked) {
        long[] sizes = byPeer.stream()
                .flatMap(List::stream)
                .filter(Attribute::countsItsBytes)
                .flatMapToLong(hop -> hop.logged().bytes().stream())
                .toArray();
        return new Attribute(
                path,
                schema,
                byPeer.stream()
                        .map(hops -> hops.stream()
                                .sorted(Comparator.comparingLong(Hop::frame))
                                .toList())
                        .toList(),
                updates,
                updates.stream()
                        .flatMap(update -> update.deliveries().stream())
                        .filter(delivery -> delivery.outcome().isFault())
                        .toList(),
                sizes.length == 0
                        ? OptionalLong.empty()
                        : OptionalLong.of(Arrays.stream(sizes).sum()),
                broadcastChecked);
    }

    private static boolean countsItsBytes(Hop hop) {
        Hop source = hop.source;
        return hop.op() == Event.Sync.Op.SEND
                || (hop.op() == Event.Sync.Op.RECEIVE
                        && (source == null
                                || source.op() != Event.Sync.Op.SEND
                                || source.logged().bytes().isEmpty()));
    }

    public Optional<AttributePath> parsed() {
        return Schema.parse(path);
    }

    public Stream<Delivery> deliveries() {
        return updates.stream().flatMap(update -> update.deliveries().stream());
    }

    public Service serviceOf(int peer) {
        List<Delivery> owed =
                deliveries().filter(delivery -> delivery.to().is(peer)).toList();
        List<Hop> arrivals = hops.get(peer).stream().filter(Hop::isArrival).toList();
        return new Service(
                peer,
                owed.size(),
                (int) arrivals.stream()
                        .map(Hop::origin)
                        .filter(origin -> origin.peer() != peer || origin.isArrival())
                        .distinct()
                        .count(),
                Lags.of(owed.stream().flatMapToLong(delivery -> delivery.lag().stream())),
                batches(arrivals.stream()),
                batches(arrivals.stream().filter(hop -> hop.logged().full())));
    }

    /** A receive and its apply are one. */
    private static long batches(Stream<Hop> arrivals) {
        return arrivals.filter(hop -> hop.source == null || hop.source.peer() != hop.peer())
                .count();
    }
}
