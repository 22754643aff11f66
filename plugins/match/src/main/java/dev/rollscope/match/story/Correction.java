package dev.rollscope.match.story;

import dev.rollscope.analysis.peer.Rollback;
import dev.rollscope.match.world.Point;
import dev.rollscope.match.world.Snapshot;
import dev.rollscope.match.world.Thing;
import dev.rollscope.match.world.Who;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How far a rollback made a thing jump on the viewer's screen: its place on the newest frame, before and after. */
public record Correction(Rollback rollback, Who who, Point from, Point to) implements Incident {
    /** The furthest jump of an avatar and that of anything else. Empty where nothing moved, or a state is missing. */
    static List<Correction> of(Rollback rollback, Snapshot before, Snapshot after) {
        Map<Boolean, Correction> furthest = new TreeMap<>();
        for (Thing seen : before.things()) {
            Thing real = before.linesUpWith(after, seen) ? after.twinOf(seen) : null;
            Point from = seen.at();
            Point to = real == null ? null : real.at();
            if (from != null && to != null && from.distanceTo(to) > 0) {
                furthest.merge(
                        seen.who().avatar(),
                        new Correction(rollback, seen.who(), from, to),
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
    public List<Who> parties() {
        return List.of(who);
    }
}
