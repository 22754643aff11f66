package dev.rollscope.plugins.network.replication;

import dev.rollscope.analysis.performance.sampling.Percentiles;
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
 * @param bytes the bytes sent. Where the sender did not log them, the receiver's count is used.
 * @param broadcastChecked whether the headers say, for every client, if it is meant to have the attribute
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
     * What one peer received of the attribute.
     *
     * @param batches the messages that brought the attribute, {@code fullSyncs} of them in a full sync
     */
    public record Received(
            int peer,
            String name,
            int expected,
            int arrived,
            Optional<Percentiles> lags,
            long batches,
            long fullSyncs) {}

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
        OptionalLong bytes = Arrays.stream(sizes).reduce(Long::sum);
        Comparator<ReplicationStep> byFrame = Comparator.comparingLong(ReplicationStep::frame);
        List<List<ReplicationStep>> sorted = byPeer.stream()
                .map(steps -> steps.stream().sorted(byFrame).toList())
                .toList();
        List<UpdateDelivery> faults = updates.stream()
                .flatMap(update -> update.deliveries().stream())
                .filter(delivery -> delivery.outcome().isFault())
                .toList();
        return new ReplicatedAttribute(path, schema, sorted, updates, faults, bytes, broadcastChecked);
    }

    private static boolean countsItsBytes(ReplicationStep step) {
        ReplicationStep source = step.source;
        boolean countedAtSender = source != null
                && source.op() == Event.Sync.Op.SEND
                && source.logged().bytes().isPresent();
        return step.op() == Event.Sync.Op.SEND || (step.op() == Event.Sync.Op.RECEIVE && !countedAtSender);
    }

    public Optional<AttributePath> parsed() {
        return ReplicationSchema.parse(path);
    }

    public Stream<UpdateDelivery> deliveries() {
        return updates.stream().flatMap(update -> update.deliveries().stream());
    }

    public Received statisticsOf(int peer, String name) {
        List<UpdateDelivery> expected =
                deliveries().filter(delivery -> delivery.to().is(peer)).toList();
        List<ReplicationStep> arrivals =
                steps.get(peer).stream().filter(ReplicationStep::isArrival).toList();
        var lags = UpdateDelivery.percentiles(expected.stream().flatMapToLong(delivery -> delivery.lag().stream()));
        long arrived = arrivals.stream()
                .map(ReplicationStep::origin)
                .filter(origin -> origin.peer() != peer || origin.isArrival())
                .distinct()
                .count();
        var inFullSyncs = arrivals.stream().filter(step -> step.logged().full());
        return new Received(
                peer, name, expected.size(), (int) arrived, lags, batches(arrivals.stream()), batches(inFullSyncs));
    }

    /** A receive and the apply that follows it count once. */
    private static long batches(Stream<ReplicationStep> arrivals) {
        return arrivals.filter(step -> step.source == null || step.source.peer() != step.peer())
                .count();
    }
}
