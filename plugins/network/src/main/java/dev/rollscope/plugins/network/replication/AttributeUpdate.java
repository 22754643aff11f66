package dev.rollscope.plugins.network.replication;

import dev.rollscope.model.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One new value of a replicated attribute. {@code origin} is the first step of it that the logs show. */
public record AttributeUpdate(
        ReplicationStep origin, @Nullable String owner, List<UpdateDelivery> deliveries) {
    public Value value() {
        return origin.logged().value();
    }

    public boolean hasFault() {
        return deliveries.stream().anyMatch(delivery -> delivery.outcome().isFault());
    }

    /** In frames. NaN if no delivery has a lag. */
    public double longestLag() {
        return deliveries.stream()
                .flatMapToLong(delivery -> delivery.lag().stream())
                .asDoubleStream()
                .max()
                .orElse(Double.NaN);
    }
}
