package dev.rollscope.plugins.match.events;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import dev.rollscope.plugins.match.entities.FrameEntities;
import dev.rollscope.plugins.match.entities.GameEntity;
import dev.rollscope.plugins.match.entities.WorldPoint;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An entity's jump on the viewer's screen: its position on the newest frame, before and after a rollback. */
public record PositionCorrection(Rollback rollback, EntityIdentity identity, WorldPoint from, WorldPoint to)
        implements EventOrCorrection {
    /** At most two: the largest jump of an avatar, and the largest of any other entity. */
    public static List<PositionCorrection> of(Rollback rollback, FrameEntities before, FrameEntities after) {
        Map<Boolean, PositionCorrection> furthest = new TreeMap<>();
        for (GameEntity seen : before.all()) {
            GameEntity real = before.linesUpWith(after, seen) ? after.sameFrameVersionOf(seen) : null;
            WorldPoint from = seen.position();
            WorldPoint to = real == null ? null : real.position();
            if (from != null && to != null && from.distanceTo(to) > 0) {
                furthest.merge(
                        seen.identity().avatar(),
                        new PositionCorrection(rollback, seen.identity(), from, to),
                        (known, other) -> other.distance() > known.distance() ? other : known);
            }
        }
        return List.copyOf(furthest.values());
    }

    public double distance() {
        return from.distanceTo(to);
    }

    @Override
    public long frame() {
        return rollback.frames().last();
    }

    @Override
    public int seenPass() {
        return rollback.firstPass() - 1;
    }

    @Override
    public List<EntityIdentity> participants() {
        return List.of(identity);
    }
}
