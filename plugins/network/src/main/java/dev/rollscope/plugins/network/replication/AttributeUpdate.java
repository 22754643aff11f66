package dev.rollscope.plugins.network.replication;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One value of an attribute, from the first step that the logs show of it. */
public record AttributeUpdate(
        ReplicationStep origin, @Nullable String owner, List<UpdateDelivery> deliveries) {
    public Optional<DeliveryOutcome> worst() {
        return deliveries.stream().map(UpdateDelivery::outcome).max(Comparator.naturalOrder());
    }

    public OptionalLong longestLag() {
        return deliveries.stream()
                .flatMapToLong(delivery -> delivery.lag().stream())
                .max();
    }
}
