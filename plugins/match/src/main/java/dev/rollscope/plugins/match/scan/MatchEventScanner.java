package dev.rollscope.plugins.match.scan;

import dev.rollscope.analysis.index.FrameIndex;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.plugins.match.events.StateChangeEventCriteria;
import dev.rollscope.plugins.match.events.StateChangeEventCriteria.Choice;
import dev.rollscope.plugins.match.scene.MatchAsSeenByPeer;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Scans a match for events in chunks, nearest the cursor first. When a live log grows, only the chunks that changed are scanned again. For one thread at a time.
 */
public final class MatchEventScanner {
    private static final int PASSES_PROBED = 2_000;

    /** More readers would push each other's states out of the caches. */
    private static final int READ_AT_ONCE = 2;

    private record Kept(long version, EventScanChunk chunk) {}

    private final NavigableMap<Integer, Kept> kept = new TreeMap<>();
    private @Nullable MatchAsSeenByPeer world;
    private @Nullable StateChangeEventCriteria watch;
    private boolean logsEvents;

    /** Scans the nearest chunks, and continues while {@code mayGoOn} is true. */
    public EventScanResult advance(
            MatchAsSeenByPeer next, Choice choice, long nearFrame, BooleanSupplier mayGoOn, Runnable checkCancelled) {
        Peer viewer = next.viewer();
        StateChangeEventCriteria watched = dropStaleChunks(next, choice);
        int nearest = viewer.index().frames().slotFrom(nearFrame) / EventScanChunk.FRAMES;
        int count = EventScanChunk.countIn(viewer);
        List<List<Integer>> batches = IntStream.range(0, count)
                .boxed()
                .filter(number -> !kept.containsKey(number))
                .sorted(Comparator.comparingInt(number -> Math.abs(number - nearest)))
                .gather(Gatherers.windowFixed(READ_AT_ONCE))
                .toList();
        for (List<Integer> batch : batches) {
            Function<Integer, Kept> read = number ->
                    new Kept(versionOf(viewer, number), EventScanChunk.read(next, watched, number, checkCancelled));
            kept.putAll(batch.parallelStream().collect(Collectors.toMap(number -> number, read)));
            if (!mayGoOn.getAsBoolean()) {
                break;
            }
        }
        var chunks = kept.values().stream().map(Kept::chunk).toList();
        return EventScanResult.of(next, watched, chunks, count == 0 ? 1 : (double) kept.size() / count);
    }

    private StateChangeEventCriteria dropStaleChunks(MatchAsSeenByPeer next, Choice choice) {
        Peer viewer = next.viewer();
        boolean alike = world != null
                && world.viewer().name().equals(viewer.name())
                && world.finder().equals(next.finder());
        if (!next.equals(world)) {
            logsEvents = (alike && logsEvents) || logsEvents(viewer.passes());
            kept.entrySet().removeIf(entry -> entry.getValue().version != versionOf(viewer, entry.getKey()));
        }
        StateChangeEventCriteria watched = choice.resolve(logsEvents);
        if (!alike || !watched.equals(watch)) {
            kept.clear();
        }
        world = next;
        watch = watched;
        return watched;
    }

    private static boolean logsEvents(RecordedPasses passes) {
        // Events may be rare, so only passes that hold something besides the state are probed.
        int[] detailed = IntStream.range(0, passes.size())
                .filter(pass -> passes.get(pass).details() != null)
                .toArray();
        int stride = Math.max(1, detailed.length / PASSES_PROBED);
        return IntStream.iterate(0, at -> at < detailed.length, at -> at + stride)
                .anyMatch(at -> hasEvents(passes, detailed[at]));
    }

    private static boolean hasEvents(RecordedPasses passes, int pass) {
        try {
            return !passes.details(pass).events().isEmpty();
        } catch (UnreadableException _) {
            return false;
        }
    }

    /** A digest that changes when a frame of the chunk is resimulated, settled or given a state. */
    private static long versionOf(Peer viewer, int number) {
        FrameIndex index = viewer.index();
        return EventScanChunk.slots(viewer, number)
                .mapToLong(slot -> Objects.hash(
                        index.frames().at(slot),
                        index.lastRow(slot),
                        viewer.passes().timeMs(index.lastRow(slot)),
                        viewer.hash(index.lastRow(slot)),
                        viewer.status(index.frames().at(slot)),
                        viewer.state(index.lastRow(slot)) == null))
                .reduce(0, (sum, frame) -> sum * 1_000_003 + frame);
    }
}
