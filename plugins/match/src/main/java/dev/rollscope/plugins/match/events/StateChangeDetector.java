package dev.rollscope.plugins.match.events;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.match.entities.FrameEntities;
import dev.rollscope.plugins.match.entities.GameEntity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns the differences between two consecutive states into events: spawns, removals and watched attributes. */
public final class StateChangeDetector {
    private StateChangeDetector() {}

    public static List<GameEvent> between(
            FrameEntities before,
            FrameEntities after,
            StateChangeEventCriteria watch,
            AttributePathPatternMatcher local) {
        List<GameEvent> found = new ArrayList<>();
        int gone = before.all().size();
        for (GameEntity entity : after.all()) {
            GameEntity earlier = before.versionOf(entity);
            gone -= earlier == null ? 0 : 1;
            if (earlier == null) {
                addSpawn(GameEvent.Source.APPEARED, "appeared", entity, watch, found);
            } else if (watch.coversAttributes() && before.linesUpWith(after, entity)) {
                after.attributes(entity, watch::covers).forEach((within, now) -> {
                    Value was = within.in(earlier.fields());
                    if (was != null && !was.equals(now) && counts(entity, within, watch, local)) {
                        addChange(entity, within, was, now, found);
                    }
                });
            }
        }
        for (GameEntity entity : gone == 0 ? List.<GameEntity>of() : before.all()) {
            if (after.versionOf(entity) == null) {
                addSpawn(GameEvent.Source.REMOVED, "removed", entity, watch, found);
            }
        }
        return found;
    }

    private static void addSpawn(
            GameEvent.Source source,
            String name,
            GameEntity entity,
            StateChangeEventCriteria watch,
            List<GameEvent> found) {
        if (watch.spawns() && !entity.identity().isIdentifiedByIndex()) {
            found.add(
                    new GameEvent(source, name, entity.path().toString(), entity.identity(), null, StructValue.EMPTY));
        }
    }

    /** A local attribute is usually a copy for display, so it counts only if the user chose it. */
    private static boolean counts(
            GameEntity entity,
            AttributePath within,
            StateChangeEventCriteria watch,
            AttributePathPatternMatcher local) {
        var steps = Stream.concat(entity.path().steps().stream(), within.steps().stream());
        return !watch.usual() || !local.covers(new AttributePath(steps.toList()));
    }

    private static void addChange(
            GameEntity entity, AttributePath within, Value was, Value now, List<GameEvent> found) {
        String verb = " changed";
        if (was instanceof Value.Numeric from && now instanceof Value.Numeric to) {
            if (from.approximate() == to.approximate()) {
                return;
            }
            verb = to.approximate() < from.approximate() ? " fell" : " rose";
        }
        StructValue details = StructValue.builder()
                .put("attribute", new Value.Text(within.toString()))
                .put("from", was)
                .put("to", now)
                .build();
        found.add(new GameEvent(
                GameEvent.Source.CHANGED, within + verb, entity.path().toString(), entity.identity(), null, details));
    }
}
