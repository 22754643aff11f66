package dev.rollscope.match.story;

import dev.rollscope.analysis.peer.FrameIndex;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.match.world.World;
import dev.rollscope.model.Passes;
import dev.rollscope.model.UnreadableException;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a match into a story a few chapters at a time, nearest the cursor first. What it has read outlasts the growth
 * of the log. For one thread at a time.
 */
public final class Survey {
    private static final int PASSES_PROBED = 2_000;

    /** More readers would push each other's states out of the caches. */
    private static final int READ_AT_ONCE = 2;

    private record Kept(long fingerprint, Chapter chapter) {}

    private final NavigableMap<Integer, Kept> kept = new TreeMap<>();
    private @Nullable World world;
    private @Nullable Watch watch;
    private boolean logsEvents;

    /** Reads the nearest chapters, and goes on while {@code mayGoOn} allows. */
    public Story advance(World next, Watch.Wish wish, long nearFrame, BooleanSupplier mayGoOn, Runnable checkWanted) {
        Peer viewer = next.viewer();
        Watch watched = adopt(next, wish);
        int nearest = viewer.index().frames().slotFrom(nearFrame) / Chapter.FRAMES;
        int count = Chapter.countIn(viewer);
        List<List<Integer>> batches = IntStream.range(0, count)
                .boxed()
                .filter(number -> !kept.containsKey(number))
                .sorted(Comparator.comparingInt(number -> Math.abs(number - nearest)))
                .gather(Gatherers.windowFixed(READ_AT_ONCE))
                .toList();
        for (List<Integer> batch : batches) {
            kept.putAll(batch.parallelStream()
                    .collect(Collectors.toMap(
                            number -> number,
                            number -> new Kept(
                                    fingerprint(viewer, number), Chapter.read(next, watched, number, checkWanted)))));
            if (!mayGoOn.getAsBoolean()) {
                break;
            }
        }
        return Story.of(
                next,
                watched,
                kept.values().stream().map(Kept::chapter).toList(),
                count == 0 ? 1 : (double) kept.size() / count);
    }

    /** Forgets whatever no longer holds. */
    private Watch adopt(World next, Watch.Wish wish) {
        Peer viewer = next.viewer();
        boolean alike = world != null && world.viewer().name().equals(viewer.name()) && world.readsLike(next);
        if (!next.equals(world)) {
            logsEvents = (alike && logsEvents) || logsEvents(viewer.passes());
            kept.entrySet().removeIf(entry -> entry.getValue().fingerprint != fingerprint(viewer, entry.getKey()));
        }
        Watch watched = wish.given(logsEvents);
        if (!alike || !watched.equals(watch)) {
            kept.clear();
        }
        world = next;
        watch = watched;
        return watched;
    }

    private static boolean logsEvents(Passes passes) {
        // Events may be rare, so only passes that hold something besides the state are probed.
        int[] detailed = IntStream.range(0, passes.size())
                .filter(pass -> passes.get(pass).details() != null)
                .toArray();
        int stride = Math.max(1, detailed.length / PASSES_PROBED);
        return IntStream.iterate(0, at -> at < detailed.length, at -> at + stride)
                .anyMatch(at -> hasEvents(passes, detailed[at]));
    }

    private static boolean hasEvents(Passes passes, int pass) {
        try {
            return !passes.details(pass).events().isEmpty();
        } catch (UnreadableException _) {
            return false;
        }
    }

    /** Changes when a frame of the chapter is run again, settled, or given a state. */
    private static long fingerprint(Peer viewer, int number) {
        FrameIndex index = viewer.index();
        return Chapter.slots(viewer, number)
                .mapToLong(slot -> Objects.hash(
                        index.frames().at(slot),
                        index.lastRow(slot),
                        viewer.passes().timeMs(index.lastRow(slot)),
                        viewer.hash(index.lastRow(slot)),
                        viewer.standing(index.frames().at(slot)),
                        viewer.state(index.lastRow(slot)) == null))
                .reduce(0, (sum, frame) -> sum * 1_000_003 + frame);
    }
}
