package dev.rollscope.match.story;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.Rollback;
import dev.rollscope.match.world.Point;
import dev.rollscope.match.world.Snapshot;
import dev.rollscope.match.world.World;
import dev.rollscope.model.UnreadableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a run of the viewer's frames holds.
 *
 * @param omitted events beyond the chapter's share of the limit
 * @param unread frames whose events are not known, because a record is damaged
 * @param stateless settled frames on which no change can be seen, for want of a state
 * @param measured rollbacks for which the states before and after are both logged
 */
record Chapter(
        List<Moment> moments,
        int omitted,
        int unread,
        int stateless,
        List<Correction> corrections,
        int measured,
        List<Point> places) {
    static final int FRAMES = 128;

    private static final int MOST_EVENTS = 100_000;
    private static final int MOST_PLACES = 24_000;
    private static final int LEAST_SHARE = 16;

    static int countIn(Peer peer) {
        return Math.ceilDiv(peer.index().frames().size(), FRAMES);
    }

    static IntStream slots(Peer peer, int number) {
        return IntStream.range(
                number * FRAMES,
                Math.min((number + 1) * FRAMES, peer.index().frames().size()));
    }

    static Chapter read(World world, Watch watch, int number, Runnable checkWanted) {
        Reader reader = new Reader(world, watch);
        slots(world.viewer(), number).forEach(slot -> {
            checkWanted.run();
            reader.read(world.viewer().index().frames().at(slot), slot % FRAMES);
        });
        return reader.finish();
    }

    private static final class Reader {
        private final World world;
        private final Peer viewer;
        private final Watch watch;
        private final int eventShare;
        private final int placeShare;
        private final List<Moment> undone = new ArrayList<>();
        private final List<Moment> standing = new ArrayList<>();
        private final List<Correction> corrections = new ArrayList<>();
        private final List<Point> places = new ArrayList<>();
        private int events;
        private int unread;
        private int stateless;
        private int measured;

        Reader(World world, Watch watch) {
            this.world = world;
            this.watch = watch;
            viewer = world.viewer();
            eventShare = Math.max(LEAST_SHARE, MOST_EVENTS / countIn(viewer));
            placeShare = Math.max(LEAST_SHARE, MOST_PLACES / countIn(viewer));
        }

        void read(long frame, int position) {
            int last = viewer.standingPass(frame).orElseThrow();
            int[] passes = viewer.index().rowsOf(frame);
            int[] untilStanding =
                    Arrays.stream(passes).filter(pass -> pass <= last).toArray();
            addLogged(frame, untilStanding);
            if (watch.spawns() || watch.coversAttributes()) {
                addChanges(frame, untilStanding);
                stateless +=
                        viewer.state(last) == null && viewer.settledPass(frame).isPresent() ? 1 : 0;
            }
            Arrays.stream(passes).forEach(this::addCorrections);
            if (places.size() * (long) FRAMES <= (long) placeShare * position) {
                world.outcome(frame).ifPresent(outcome -> addPlaces(outcome.snapshot(), frame));
            }
        }

        private void addLogged(long frame, int[] passes) {
            List<Fates.Showing> showings = new ArrayList<>();
            try {
                for (int pass : passes) {
                    showings.add(new Fates.Showing(pass, LoggedEvents.of(world, pass)));
                }
                add(frame, showings, passes);
            } catch (UnreadableException _) {
                unread++;
            }
        }

        private void addChanges(long frame, int[] passes) {
            List<Fates.Showing> showings = new ArrayList<>();
            for (int pass : passes) {
                OptionalInt base = viewer.state(pass) == null ? OptionalInt.empty() : world.baseOf(pass);
                Snapshot before = base.isPresent() ? world.after(base.getAsInt()) : null;
                Snapshot after = base.isPresent() ? world.after(pass) : null;
                if (before != null && after != null) {
                    showings.add(new Fates.Showing(
                            pass,
                            StateChanges.between(
                                    before, after, watch, world.match().rules().mask())));
                } else if (base.isPresent()) {
                    unread++;
                    return;
                }
            }
            if (!showings.isEmpty() && showings.getLast().pass() == passes[passes.length - 1]) {
                add(frame, showings, passes);
            }
        }

        private void add(long frame, List<Fates.Showing> showings, int[] passes) {
            for (Moment moment : Fates.of(
                    frame, showings, passes[0], viewer.settledPass(frame).isPresent())) {
                events++;
                // What a rollback touched is what the user came for, so it is the last to be left out.
                List<Moment> shelf = moment.fate() == Fate.CANCELLED || moment.fate() == Fate.LATE ? undone : standing;
                if (shelf.size() < eventShare) {
                    shelf.add(moment);
                }
            }
        }

        private void addCorrections(int pass) {
            Optional<Rollback> ended = viewer.rollbacks()
                    .during(pass)
                    .filter(rollback ->
                            rollback.frames().last() == viewer.passes().frame(pass));
            if (ended.isEmpty() || !world.hasGhosts()) {
                return;
            }
            Snapshot before = world.after(ended.get().firstPass() - 1);
            Snapshot after = before == null ? null : world.after(pass);
            if (before != null && after != null) {
                measured++;
                corrections.addAll(Correction.of(ended.get(), before, after));
            }
        }

        private void addPlaces(Snapshot snapshot, long frame) {
            List<Point> all = snapshot.things().stream()
                    .flatMap(thing -> Stream.ofNullable(thing.at()))
                    .toList();
            int stride = Math.max(1, all.size() / placeShare);
            for (int index = Math.floorMod(frame / FRAMES, stride); index < all.size(); index += stride) {
                places.add(all.get(index));
            }
        }

        Chapter finish() {
            List<Moment> kept = Stream.concat(undone.stream(), standing.stream())
                    .limit(eventShare)
                    .sorted(Comparator.comparingLong(Moment::frame))
                    .toList();
            return new Chapter(
                    kept,
                    events - kept.size(),
                    unread,
                    stateless,
                    List.copyOf(corrections),
                    measured,
                    List.copyOf(places));
        }
    }
}
