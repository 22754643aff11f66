package dev.rollscope.plugins.network.replication;

import dev.rollscope.plugins.network.PeerAddress;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One update on its way to one peer.
 *
 * @param update the step at which its value starts
 * @param sends the tries on the last leg
 * @param arrival where it was applied or else received; for {@code STALE} and {@code SUPERSEDED}, what came in its place
 */
public record UpdateDelivery(
        ReplicationStep update,
        PeerAddress to,
        DeliveryOutcome outcome,
        List<ReplicationStep> sends,
        @Nullable ReplicationStep arrival) {
    /**
     * The receiver's frame on arrival less the author's frame on setting it. A full sync is left out, since it mostly
     * brings old values.
     */
    public OptionalLong lag() {
        return outcome == DeliveryOutcome.DELIVERED
                        && arrival != null
                        && !arrival.logged().full()
                        && !update.isArrival()
                ? OptionalLong.of(arrival.frame() - update.frame())
                : OptionalLong.empty();
    }
}
