package dev.rollscope.plugins.network.replication;

import static dev.rollscope.plugins.network.replication.DeliveryOutcome.DELIVERED;

import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.plugins.network.PeerLinkEndpoint;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One update on its way to one peer.
 *
 * @param update the step at which its value starts
 * @param sends each attempt to send it to this peer
 * @param arrival where it was applied, or else received. For {@code STALE} and {@code SUPERSEDED}, what came instead.
 */
public record UpdateDelivery(
        ReplicationStep update,
        PeerLinkEndpoint to,
        DeliveryOutcome outcome,
        List<ReplicationStep> sends,
        @Nullable ReplicationStep arrival) {
    /** The percentiles of lags in frames. They are by nearest rank, so each is a lag that occurred. */
    public static Optional<Percentiles> percentiles(LongStream lags) {
        return Optional.ofNullable(Percentiles.of(lags.asDoubleStream().toArray()));
    }

    /** The frame of arrival minus the frame of the set. A full sync has no lag, since it mostly brings old values. */
    public OptionalLong lag() {
        if (outcome != DELIVERED || arrival == null || arrival.logged().full() || update.isArrival()) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(arrival.frame() - update.frame());
    }
}
