package dev.rollscope.plugins.match.scene;

import static dev.rollscope.analysis.index.BinarySearch.countWhile;
import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import dev.rollscope.plugins.match.entities.FrameEntities;
import dev.rollscope.plugins.match.entities.GameEntity;
import dev.rollscope.plugins.match.entities.WorldPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The logged states around a frame, from which any nearby instant can be drawn without reading the log. */
public record MapInterpolator(long frame, List<Keyframe> keyframes) {
    public static final MapInterpolator EMPTY = new MapInterpolator(Long.MIN_VALUE, List.of());

    private static final int BEHIND = 14;
    private static final int AHEAD = 4;
    /** Large states get fewer keyframes, down to one on each side. */
    private static final int ENTITIES_PER_DIRECTION = 4_000;

    public record Keyframe(
            long frame,
            MatchAsSeenByPeer.FinalState actual,
            @Nullable FrameEntities seen) {}

    /** What the viewer saw is each frame's first pass, or {@code shownPass} if that is a pass that was later undone. */
    public static MapInterpolator around(MatchAsSeenByPeer world, FrameSet frames, long frame, OptionalInt shownPass) {
        int next = frames.slotFrom(frame + 1);
        List<Keyframe> keyframes = new ArrayList<>(
                readKeyframes(world, frames, next - 1, -1, BEHIND).reversed());
        keyframes.addAll(readKeyframes(world, frames, next, 1, AHEAD));
        if (shownPass.isPresent() && !shownPass.equals(world.viewer().standingPass(frame))) {
            keyframes.replaceAll(keyframe -> keyframe.frame == frame
                    ? new Keyframe(frame, keyframe.actual, world.entitiesAfter(shownPass.getAsInt()))
                    : keyframe);
        }
        return new MapInterpolator(frame, keyframes);
    }

    private static List<Keyframe> readKeyframes(
            MatchAsSeenByPeer world, FrameSet frames, int from, int step, int most) {
        List<Keyframe> keyframes = new ArrayList<>();
        int entities = 0;
        for (int slot = from;
                slot >= 0 && slot < frames.size() && Math.abs(slot - from) < MatchAsSeenByPeer.WIDEST_GAP;
                slot += step) {
            long frame = frames.at(slot);
            Optional<MatchAsSeenByPeer.FinalState> outcome = world.finalState(frame);
            if (outcome.isPresent()) {
                int[] passes = world.viewer().index().rowsOf(frame);
                FrameEntities seen =
                        passes.length > 0 && world.hasPredictedStates() ? world.entitiesAfter(passes[0]) : null;
                keyframes.add(new Keyframe(frame, outcome.get(), seen));
                entities += outcome.get().entities().all().size();
            }
            if (keyframes.size() == most || entities > ENTITIES_PER_DIRECTION) {
                break;
            }
        }
        return keyframes;
    }

    private int indexAt(double time) {
        return Math.max(0, countWhile(keyframes.size(), index -> keyframes.get(index).frame + 0.0 <= time) - 1);
    }

    /** The last keyframe at or before a frame, or else the first. */
    public Optional<Keyframe> keyframeAt(long wanted) {
        return keyframes.isEmpty() ? Optional.empty() : Optional.of(keyframes.get(indexAt((double) wanted)));
    }

    public boolean isBetweenKeyframes() {
        return keyframeAt(frame).filter(nearest -> nearest.frame != frame).isPresent();
    }

    /** An entity that moves further than {@code longestStep} in a frame has teleported, and is not interpolated. */
    public List<Marker> markersAt(double time, double longestStep) {
        if (keyframes.isEmpty()) {
            return List.of();
        }
        int index = indexAt(time);
        Keyframe from = keyframes.get(index);
        Keyframe to = keyframes.get(Math.min(index + 1, keyframes.size() - 1));
        double frames = (double) (to.frame - from.frame);
        Tween tween = new Tween(frames == 0 ? 0 : Math.clamp((time - from.frame) / frames, 0, 1), longestStep * frames);
        FrameEntities real = from.actual.entities();
        FrameEntities seen = from.seen;
        List<Marker> markers = new ArrayList<>();
        for (GameEntity entity : real.all()) {
            if (entity.position() != null) {
                boolean comparable = seen != null && real.linesUpWith(seen, entity);
                GameEntity ghost = seen != null && comparable ? seen.sameFrameVersionOf(entity) : null;
                WorldPoint actual = tween.place(entity, real, to.actual.entities());
                WorldPoint predicted = seen == null || ghost == null ? null : tween.place(ghost, seen, to.seen);
                markers.add(new Marker(entity, actual, predicted, comparable && ghost == null));
            }
        }
        for (GameEntity ghost : seen == null ? List.<GameEntity>of() : seen.all()) {
            if (seen != null
                    && ghost.position() != null
                    && !ghost.identity().isIdentifiedByIndex()
                    && real.sameFrameVersionOf(ghost) == null) {
                markers.add(new Marker(ghost, null, tween.place(ghost, seen, to.seen), false));
            }
        }
        return markers;
    }

    /** An entity's earlier positions, newest first, back to its last teleport. */
    public List<WorldPoint> trail(GameEntity entity, double time, double longestStep) {
        List<WorldPoint> points = new ArrayList<>();
        int newest = indexAt(time);
        for (int index = newest; index >= 0 && index < keyframes.size(); index--) {
            FrameEntities entities = keyframes.get(index).actual.entities();
            GameEntity then = entities.versionOf(entity);
            WorldPoint at = then == null ? null : then.position();
            if (at == null
                    || !entities.linesUpWith(keyframes.get(newest).actual.entities(), entity)
                    || (!points.isEmpty() && at.distanceTo(points.getLast()) > longestStep)) {
                break;
            }
            points.add(at);
        }
        return points;
    }

    private record Tween(double share, double furthest) {
        @Nullable
        WorldPoint place(GameEntity entity, FrameEntities now, @Nullable FrameEntities next) {
            GameEntity later =
                    next == null || share == 0 || !now.linesUpWith(next, entity) ? null : next.versionOf(entity);
            WorldPoint from = entity.position();
            WorldPoint to = later == null ? null : later.position();
            return from == null || to == null || from.distanceTo(to) > furthest ? from : from.toward(to, share);
        }
    }

    /** An entity on the map at one instant. At least one of its two positions is known.
     *
     * @param actual null if it only existed in a prediction
     * @param seen where the viewer saw it; null if the log does not say, or the viewer did not see it
     * @param unseen whether the log shows that the viewer did not see it
     */
    public record Marker(
            GameEntity entity,
            @Nullable WorldPoint actual,
            @Nullable WorldPoint seen,
            boolean unseen) {
        /** The markers of those of the entities that are on the map. */
        public static List<Marker> of(List<EntityIdentity> entities, List<Marker> markers) {
            return entities.stream()
                    .flatMap(wanted -> markers.stream()
                            .filter(marker -> wanted.refersTo(marker.entity))
                            .limit(1))
                    .toList();
        }

        public EntityIdentity identity() {
            return entity.identity();
        }

        public boolean isAvatar() {
            return identity().avatar();
        }

        public WorldPoint position() {
            return actual != null ? actual : requireNonNull(seen);
        }

        /** The distance between the predicted and the actual position. */
        public double error() {
            return actual == null || seen == null ? 0 : actual.distanceTo(seen);
        }
    }
}
