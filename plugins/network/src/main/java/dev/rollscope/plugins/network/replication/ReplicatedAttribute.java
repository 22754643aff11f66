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
 * @param steps by peer, in the order of their frames
 * @param updates in the order of their frames
 * @param bytes those sent, counted at the receiver where the sender's log does not
 * @param broadcastChecked whether the headers tell, for every client, if it is meant to have the attribute
 */
public record ReplicatedAttribute(
        String path,
        ReplicationSchema schema,
        List<List<ReplicationStep>> steps,
        List<AttributeUpdate> updates,
        List<UpdateDelivery> faults,
        OptionalLong bytes,
        boolean broadcastChecked) {
    /**
     * How one peer was served.
     *
     * @param batches the messages that brought the attribute, {@code fullSyncs} of them in a full sync
     */
    public record PeerStatistics(
            int peer, int expected, int arrived, Optional<ReplicationLag> lags, long batches, long fullSyncs) {}

    public static ReplicatedAttribute of(
            String path,
            ReplicationSchema schema,
            List<List<ReplicationStep>> byPeer,
            List<AttributeUpdate> updates,
            boolean broadcastChecked) {
        long[] sizes = byPeer.stream()
                .flatMap(List::stream)
                .filter(ReplicatedAttribute::countsItsBytes)
                .flatMapToLong(step -> step.logged().bytes().stream())
                .toArray();
        return new ReplicatedAttribute(
                path,
                schema,
                byPeer.stream()
                        .map(steps -> steps.stream()
                                .sorted(Comparator.comparingLong(ReplicationStep::frame))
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

    private static boolean countsItsBytes(ReplicationStep step) {
        ReplicationStep source = step.source;
        return step.op() == Event.Sync.Op.SEND
                || (step.op() == Event.Sync.Op.RECEIVE
                        && (source == null
                                || source.op() != Event.Sync.Op.SEND
                                || source.logged().bytes().isEmpty()));
    }

    public Optional<AttributePath> parsed() {
        return ReplicationSchema.parse(path);
    }

    public Stream<UpdateDelivery> deliveries() {
        return updates.stream().flatMap(update -> update.deliveries().stream());
    }

    public PeerStatistics statisticsOf(int peer) {
        List<UpdateDelivery> owed =
                deliveries().filter(delivery -> delivery.to().is(peer)).toList();
        List<ReplicationStep> arrivals =
                steps.get(peer).stream().filter(ReplicationStep::isArrival).toList();
        return new PeerStatistics(
                peer,
                owed.size(),
                (int) arrivals.stream()
                        .map(ReplicationStep::origin)
                        .filter(origin -> origin.peer() != peer || origin.isArrival())
                        .distinct()
                        .count(),
                ReplicationLag.of(owed.stream().flatMapToLong(delivery -> delivery.lag().stream())),
                batches(arrivals.stream()),
                batches(arrivals.stream().filter(step -> step.logged().full())));
    }

    /** A receive and its apply are one. */
    private static long batches(Stream<ReplicationStep> arrivals) {
        return arrivals.filter(step -> step.source == null || step.source.peer() != step.peer())
                .count();
    }
}
