package dev.rollscope.plugins.match.scene;

import static java.util.Objects.requireNonNull;

import dev.rollscope.plugins.match.entities.EntityIdentity;
import dev.rollscope.plugins.match.entities.GameEntity;
import dev.rollscope.plugins.match.entities.WorldPoint;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A thing on the map at one instant. At least one of its places is known.
 *
 * @param actual where it was, or null if it only ever existed in a guess
 * @param seen where the viewer saw it, or null if the log does not say or they did not see it at all
 * @param unseen whether the log shows that the viewer did not see it
 */
public record EntityMapMarker(
        GameEntity entity,
        @Nullable WorldPoint actual,
        @Nullable WorldPoint seen,
        boolean unseen) {
    public static Optional<EntityMapMarker> of(EntityIdentity identity, List<EntityMapMarker> markers) {
        return markers.stream()
                .filter(marker -> identity.refersTo(marker.entity))
                .findFirst();
    }

    public WorldPoint position() {
        return actual != null ? actual : requireNonNull(seen);
    }

    /** How far off the viewer saw it. */
    public double error() {
        return actual == null || seen == null ? 0 : actual.distanceTo(seen);
    }
}
