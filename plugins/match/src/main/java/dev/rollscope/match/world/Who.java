package dev.rollscope.match.world;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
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
public record Who(
        @Nullable AttributePath path,
        String label,
        String kind,
        @Nullable String player,
        boolean avatar) {

    public static Who ofPlayer(String player) {
        return new Who(null, player, "player", player, true);
    }

    /** Something that an event names and the state does not hold. */
    public static Who unknown(String label) {
        return new Who(null, label, "", null, false);
    }

    public boolean isUnknown() {
        return path == null && player == null;
    }

    /** A player means their avatar. */
    boolean means(Thing thing) {
        return path != null
                ? path.equals(thing.path())
                : avatar && thing.who().avatar && Objects.equals(player, thing.who().player);
    }

    /** Whether only its place in a list tells it from the others, so that a removal renames all that follow. */
    public boolean isAnonymous() {
        for (Step step : path == null ? List.<Step>of() : path.steps()) {
            if (step instanceof Step.Index) {
                return true;
            }
        }
        return false;
    }
}
