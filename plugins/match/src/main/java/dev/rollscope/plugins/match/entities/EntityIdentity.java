package dev.rollscope.plugins.match.entities;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Identifies an entity, or a player who has no entity.
 *
 * @param label its default name: "unit 7"
 * @param kind its type: "unit"
 * @param player its owner
 * @param avatar whether it is that player's character, rather than something that they own
 */
public record EntityIdentity(
        @Nullable AttributePath path,
        String label,
        String kind,
        @Nullable String player,
        boolean avatar) {

    public static EntityIdentity ofPlayer(String player) {
        return new EntityIdentity(null, player, "player", player, true);
    }

    /** An id that an event mentions but the state does not hold. */
    public static EntityIdentity unknown(String label) {
        return new EntityIdentity(null, label, "", null, false);
    }

    public boolean isUnknown() {
        return path == null && player == null;
    }

    /** A player refers to their avatar. */
    public boolean refersTo(GameEntity entity) {
        return path != null
                ? path.equals(entity.path())
                : avatar && entity.identity().avatar && Objects.equals(player, entity.identity().player);
    }

    /** Whether it has only a list index and no id, so that removing one entity renumbers those after it. */
    public boolean isIdentifiedByIndex() {
        for (PathStep step : path == null ? List.<PathStep>of() : path.steps()) {
            if (step instanceof PathStep.Index) {
                return true;
            }
        }
        return false;
    }
}
