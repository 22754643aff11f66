package dev.rollscope.plugins.match.entities;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An entity, or a player who is not tied to one.
 *
 * @param label its name where nobody has given it one: "unit 7"
 * @param kind what it shares with others of its sort: "unit"
 * @param player whose it is
 * @param avatar whether it stands for that player, rather than merely belonging to them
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

    /** Something that an event names and the state does not hold. */
    public static EntityIdentity unknown(String label) {
        return new EntityIdentity(null, label, "", null, false);
    }

    public boolean isUnknown() {
        return path == null && player == null;
    }

    /** A player means their avatar. */
    public boolean refersTo(GameEntity entity) {
        return path != null
                ? path.equals(entity.path())
                : avatar && entity.identity().avatar && Objects.equals(player, entity.identity().player);
    }

    /** Whether only its place in a list tells it from the others, so that a removal renames all that follow. */
    public boolean isIdentifiedByIndex() {
        for (PathStep step : path == null ? List.<PathStep>of() : path.steps()) {
            if (step instanceof PathStep.Index) {
                return true;
            }
        }
        return false;
    }
}
