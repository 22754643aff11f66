package dev.rollscope.plugins.match.scan;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.match.entities.FrameEntities;
import dev.rollscope.plugins.match.entities.GameEntity;
import dev.rollscope.plugins.match.entities.WorldPoint;
import dev.rollscope.plugins.match.events.EventOutcomeTracker;
import dev.rollscope.plugins.match.events.EventOutcomeTracker.PassEvents;
import dev.rollscope.plugins.match.events.EventRollbackOutcome;
import dev.rollscope.plugins.match.events.GameEvent;
import dev.rollscope.plugins.match.events.GameEvent.Source;
import dev.rollscope.plugins.match.events.LoggedEventReader;
import dev.rollscope.plugins.match.events.PositionCorrection;
import dev.rollscope.plugins.match.events.StateChangeEventCriteria;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.scene.MatchAsSeenByPeer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The events and corrections in {@link #FRAMES} of the viewer's frames. The counts are as in {@link EventScanResult}.
 */
record EventScanChunk(
        List<TrackedGameEvent> events,
        int omitted,
        int unread,
        int stateless,
        List<PositionCorrection> corrections,
        int measured,
        List<WorldPoint> positions) {
    static final int FRAMES = 128;

    private static final int MAX_EVENTS = 100_000;
    private static final int MAX_POSITIONS = 24_000;
    private static final int MIN_SHARE = 16;

    static int countIn(Peer peer) {
        return Math.ceilDiv(peer.index().frames().size(), FRAMES);
    }

    static IntStream slots(Peer peer, int number) {
        return IntStream.range(
                number * FRAMES,
                Math.min((number + 1) * FRAMES, peer.index().frames().size()));
    }

    static EventScanChunk read(
            MatchAsSeenByPeer world, StateChangeEventCriteria watch, int number, Runnable checkCancelled) {
        Reader reader = new Reader(world, watch);
        slots(world.viewer(), number).forEach(slot -> {
            checkCancelled.run();
            reader.read(world.viewer().index().frames().at(slot), slot % FRAMES);
        });
        return reader.finish();
    }

    private static final class Reader {
        private final MatchAsSeenByPeer world;
        private final Peer viewer;
        private final StateChangeEventCriteria watch;
        private final int eventShare;
        private final int positionShare;
        private final List<TrackedGameEvent> undone = new ArrayList<>();
        private final List<TrackedGameEvent> standing = new ArrayList<>();
        private final List<PositionCorrection> corrections = new ArrayList<>();
        private final List<WorldPoint> positions = new ArrayList<>();
        private int events;
        private int unread;
        private int stateless;
        private int measured;

        Reader(MatchAsSeenByPeer world, StateChangeEventCriteria watch) {
            this.world = world;
            this.watch = watch;
            viewer = world.viewer();
            eventShare = Math.max(MIN_SHARE, MAX_EVENTS / countIn(viewer));
            positionShare = Math.max(MIN_SHARE, MAX_POSITIONS / countIn(viewer));
        }

        void read(long frame, int position) {
            int last = viewer.standingPass(frame).orElseThrow();
            int[] passes = viewer.index().rowsOf(frame);
            int[] upToFinal = Arrays.stream(passes).filter(pass -> pass <= last).toArray();
            addLogged(frame, upToFinal);
            if (watch.spawns() || watch.coversAttributes()) {
                addChanges(frame, upToFinal);
                stateless +=
                        viewer.state(last) == null && viewer.settledPass(frame).isPresent() ? 1 : 0;
            }
            Arrays.stream(passes).forEach(this::addCorrections);
            // Spreads the chunk's share of sampled positions evenly over its frames.
            if (positions.size() * (long) FRAMES <= (long) positionShare * position) {
                world.finalState(frame).ifPresent(finalState -> samplePositions(finalState.entities(), frame));
            }
        }

        private void addLogged(long frame, int[] passes) {
            List<PassEvents> byPass = new ArrayList<>();
            try {
                for (int pass : passes) {
                    byPass.add(new PassEvents(pass, LoggedEventReader.of(world, pass)));
                }
                add(frame, byPass, passes);
            } catch (UnreadableException _) {
                unread++;
            }
        }

        private void addChanges(long frame, int[] passes) {
            List<PassEvents> byPass = new ArrayList<>();
            for (int pass : passes) {
                OptionalInt base = viewer.state(pass) == null ? OptionalInt.empty() : world.previousPassWithState(pass);
                FrameEntities before = base.isPresent() ? world.entitiesAfter(base.getAsInt()) : null;
                FrameEntities after = base.isPresent() ? world.entitiesAfter(pass) : null;
                if (before != null && after != null) {
                    var local = world.match().diffSettings().notCompared();
                    byPass.add(new PassEvents(pass, StateChangeDetector.between(before, after, watch, local)));
                } else if (base.isPresent()) {
                    unread++;
                    return;
                }
            }
            if (!byPass.isEmpty() && byPass.getLast().pass() == passes[passes.length - 1]) {
                add(frame, byPass, passes);
            }
        }

        private void add(long frame, List<PassEvents> byPass, int[] passes) {
            for (TrackedGameEvent tracked : EventOutcomeTracker.of(
                    frame, byPass, passes[0], viewer.settledPass(frame).isPresent())) {
                events++;
                // Cancelled and late events matter most, so they are the last to be left out.
                List<TrackedGameEvent> list =
                        tracked.isCancelled() || tracked.outcome() == EventRollbackOutcome.LATE ? undone : standing;
                if (list.size() < eventShare) {
                    list.add(tracked);
                }
            }
        }

        private void addCorrections(int pass) {
            Optional<Rollback> ended = viewer.rollbacks()
                    .during(pass)
                    .filter(rollback ->
                            rollback.frames().last() == viewer.passes().frame(pass));
            if (ended.isEmpty() || !world.hasPredictedStates()) {
                return;
            }
            FrameEntities before = world.entitiesAfter(ended.get().firstPass() - 1);
            FrameEntities after = before == null ? null : world.entitiesAfter(pass);
            if (before != null && after != null) {
                measured++;
                corrections.addAll(PositionCorrection.of(ended.get(), before, after));
            }
        }

        private void samplePositions(FrameEntities entities, long frame) {
            List<WorldPoint> all = entities.positions();
            int stride = Math.max(1, all.size() / positionShare);
            for (int index = Math.floorMod(frame / FRAMES, stride); index < all.size(); index += stride) {
                positions.add(all.get(index));
            }
        }

        EventScanChunk finish() {
            List<TrackedGameEvent> kept = Stream.concat(undone.stream(), standing.stream())
                    .limit(eventShare)
                    .sorted(Comparator.comparingLong(TrackedGameEvent::frame))
                    .toList();
            return new EventScanChunk(kept, events - kept.size(), unread, stateless, corrections, measured, positions);
        }
    }

    /** Turns the differences between two consecutive states into events: spawns, removals and watched attributes. */
    private static final class StateChangeDetector {

        static List<GameEvent> between(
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
                    addSpawn(Source.APPEARED, "appeared", entity, watch, found);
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
                    addSpawn(Source.REMOVED, "removed", entity, watch, found);
                }
            }
            return found;
        }

        private static void addSpawn(
                Source source, String name, GameEntity entity, StateChangeEventCriteria watch, List<GameEvent> found) {
            if (watch.spawns() && !entity.identity().isIdentifiedByIndex()) {
                found.add(new GameEvent(
                        source, name, entity.path().toString(), entity.identity(), null, StructValue.EMPTY));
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
                    Source.CHANGED, within + verb, entity.path().toString(), entity.identity(), null, details));
        }
    }
}
