package dev.rollscope.plugins.match.entities;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entity in one state. */
public record GameEntity(
        AttributePath path,
        EntityIdentity identity,
        @Nullable WorldPoint position,
        StructValue fields) {

    /** For two entities with the same path: after a rollback, an id may belong to a different entity. */
    boolean isSameAs(GameEntity other) {
        return identity.kind().equals(other.identity.kind())
                && Objects.equals(fields.get("team"), other.fields.get("team"));
    }

    /** The share of its health that is left, or NaN unless it has both a health and a maximum. */
    public double healthShare() {
        return number("hp", "health") / number("maxHp", "max_hp", "maxHealth", "max_health");
    }

    public boolean isDead() {
        return Value.FALSE.equals(fields.get("alive"))
                || Value.TRUE.equals(fields.get("dead"))
                || number("hp", "health") <= 0;
    }

    private double number(String... keys) {
        for (String key : keys) {
            if (fields.get(key) instanceof Value.Numeric number) {
                return number.approximate();
            }
        }
        return Double.NaN;
    }
}
