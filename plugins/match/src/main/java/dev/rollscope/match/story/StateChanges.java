package dev.rollscope.match.story;

import dev.rollscope.match.world.Snapshot;
import dev.rollscope.match.world.Thing;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathMask;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The events that two states imply. */
final class StateChanges {
    private StateChanges() {}

    static List<Happening> between(Snapshot before, Snapshot after, Watch watch, PathMask local) {
        List<Happening> found = new ArrayList<>();
        int gone = before.things().size();
        for (Thing thing : after.things()) {
            Thing earlier = before.versionOf(thing);
            gone -= earlier == null ? 0 : 1;
            if (earlier == null) {
                addSpawn(Happening.Sort.APPEARED, "appeared", thing, watch, found);
            } else if (watch.coversAttributes() && before.linesUpWith(after, thing)) {
                after.attributes(thing, watch::covers).forEach((within, now) -> {
                    Value was = within.in(earlier.fields());
                    if (was != null && !was.equals(now) && counts(thing, within, watch, local)) {
                        addChange(thing, within, was, now, found);
                    }
                });
            }
        }
        for (Thing thing : gone == 0 ? List.<Thing>of() : before.things()) {
            if (after.versionOf(thing) == null) {
                addSpawn(Happening.Sort.REMOVED, "removed", thing, watch, found);
            }
        }
        return found;
    }

    private static void addSpawn(Happening.Sort sort, String name, Thing thing, Watch watch, List<Happening> found) {
        if (watch.spawns() && !thing.who().isAnonymous()) {
            found.add(new Happening(sort, name, thing.path().toString(), thing.who(), null, Struct.EMPTY));
        }
    }

    /** A local attribute is mostly a copy for display, so it counts only if it was asked for. */
    private static boolean counts(Thing thing, AttributePath within, Watch watch, PathMask local) {
        return !watch.usual()
                || !local.covers(new AttributePath(Stream.concat(thing.path().steps().stream(), within.steps().stream())
                        .toList()));
    }

    private static void addChange(Thing thing, AttributePath within, Value was, Value now, List<Happening> found) {
        String verb = " changed";
        if (was instanceof Value.Numeric from && now instanceof Value.Numeric to) {
            if (from.approximate() == to.approximate()) {
                return;
            }
            verb = to.approximate() < from.approximate() ? " fell" : " rose";
        }
        Struct details = Struct.builder()
                .put("attribute", new Value.Text(within.toString()))
                .put("from", was)
                .put("to", now)
                .build();
        found.add(new Happening(
                Happening.Sort.CHANGED, within + verb, thing.path().toString(), thing.who(), null, details));
    }
}
