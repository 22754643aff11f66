package dev.rollscope.plugins.network.replication;

import dev.rollscope.plugins.network.Address;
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
public record Delivery(
        Hop update,
        Address to,
        Outcome outcome,
        List<Hop> sends,
        @Nullable Hop arrival) {
    /**
     * The receiver's frame on arrival less the author's frame on setting it. A full sync is left out, since it mostly
     * brings old values.
     */
    public OptionalLong lag() {
        return outcome == Outcome.DELIVERED
                        && arrival != null
                        && !arrival.logged().full()
                        && !update.isArrival()
                ? OptionalLong.of(arrival.frame() - update.frame())
                : OptionalLong.empty();
    }
}
