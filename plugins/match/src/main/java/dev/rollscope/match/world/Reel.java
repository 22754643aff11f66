package dev.rollscope.match.world;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.analysis.peer.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The logged states around a frame, from which any instant near it can be drawn without reading. */
public record Reel(long frame, List<Still> stills) {
    public static final Reel EMPTY = new Reel(Long.MIN_VALUE, List.of());

    private static final int BEHIND = 14;
    private static final int AHEAD = 4;
    /** Big states get a short reel, down to the two that an instant lies between. */
    private static final int THINGS_PER_SIDE = 4_000;

    public record Still(
            long frame, World.Outcome outcome, @Nullable Snapshot seen) {}

    /** On {@code frame} itself, what was seen is {@code shownPass} if that was later run again, and else the first pass. */
    public static Reel around(World world, Frames frames, long frame, OptionalInt shownPass) {
        int next = frames.slotFrom(frame + 1);
        List<Still> stills =
                new ArrayList<>(side(world, frames, next - 1, -1, BEHIND).reversed());
        stills.addAll(side(world, frames, next, 1, AHEAD));
        if (shownPass.isPresent() && !shownPass.equals(world.viewer().standingPass(frame))) {
            stills.replaceAll(still ->
                    still.frame == frame ? new Still(frame, still.outcome, world.after(shownPass.getAsInt())) : still);
        }
        return new Reel(frame, stills);
    }

    private static List<Still> side(World world, Frames frames, int from, int step, int most) {
        List<Still> stills = new ArrayList<>();
        int things = 0;
        for (int slot = from;
                slot >= 0 && slot < frames.size() && Math.abs(slot - from) < World.WIDEST_GAP;
                slot += step) {
            long frame = frames.at(slot);
            Optional<World.Outcome> outcome = world.outcome(frame);
            if (outcome.isPresent()) {
                int[] passes = world.viewer().index().rowsOf(frame);
                Snapshot seen = passes.length > 0 && world.hasGhosts() ? world.after(passes[0]) : null;
                stills.add(new Still(frame, outcome.get(), seen));
                things += outcome.get().snapshot().things().size();
            }
            if (stills.size() == most || things > THINGS_PER_SIDE) {
                break;
            }
        }
        return stills;
    }

    private int indexAt(double time) {
        return Math.max(0, Bisection.countWhile(stills.size(), index -> stills.get(index).frame + 0.0 <= time) - 1);
    }

    /** The last one at or before a time, or else the first. */
    public Optional<Still> stillAt(double time) {
        return stills.isEmpty() ? Optional.empty() : Optional.of(stills.get(indexAt(time)));
    }

    /** Whatever moves further than {@code longestStep} in a frame has jumped, and does not glide. */
    public List<Figure> figuresAt(double time, double longestStep) {
        if (stills.isEmpty()) {
            return List.of();
        }
        int index = indexAt(time);
        Still from = stills.get(index);
        Still to = stills.get(Math.min(index + 1, stills.size() - 1));
        double frames = (double) (to.frame - from.frame);
        Glide glide = new Glide(frames == 0 ? 0 : Math.clamp((time - from.frame) / frames, 0, 1), longestStep * frames);
        Snapshot real = from.outcome.snapshot();
        Snapshot seen = from.seen;
        List<Figure> figures = new ArrayList<>();
        for (Thing thing : real.things()) {
            if (thing.at() != null) {
                boolean comparable = seen != null && real.linesUpWith(seen, thing);
                Thing ghost = seen != null && comparable ? seen.twinOf(thing) : null;
                figures.add(new Figure(
                        thing,
                        glide.place(thing, real, to.outcome.snapshot()),
                        seen == null || ghost == null ? null : glide.place(ghost, seen, to.seen),
                        comparable && ghost == null));
            }
        }
        for (Thing ghost : seen == null ? List.<Thing>of() : seen.things()) {
            if (seen != null && ghost.at() != null && !ghost.who().isAnonymous() && real.twinOf(ghost) == null) {
                figures.add(new Figure(ghost, null, glide.place(ghost, seen, to.seen), false));
            }
        }
        return figures;
    }

    /** Where a thing had been before a time, newest first, as far back as its last jump. */
    public List<Point> trail(Thing thing, double time, double longestStep) {
        List<Point> points = new ArrayList<>();
        int newest = indexAt(time);
        for (int index = newest; index >= 0 && index < stills.size(); index--) {
            Snapshot snapshot = stills.get(index).outcome.snapshot();
            Thing then = snapshot.versionOf(thing);
            Point at = then == null ? null : then.at();
            if (at == null
                    || !snapshot.linesUpWith(stills.get(newest).outcome.snapshot(), thing)
                    || (!points.isEmpty() && at.distanceTo(points.getLast()) > longestStep)) {
                break;
            }
            points.add(at);
        }
        return points;
    }

    private record Glide(double share, double furthest) {
        @Nullable
        Point place(Thing thing, Snapshot now, @Nullable Snapshot next) {
            Thing later = next == null || share == 0 || !now.linesUpWith(next, thing) ? null : next.versionOf(thing);
            Point from = thing.at();
            Point to = later == null ? null : later.at();
            return from == null || to == null || from.distanceTo(to) > furthest ? from : from.toward(to, share);
        }
    }
}
