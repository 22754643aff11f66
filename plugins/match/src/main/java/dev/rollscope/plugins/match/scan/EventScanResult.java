package dev.rollscope.plugins.match.scan;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.plugins.match.events.EventOutcomeTracker;
import dev.rollscope.plugins.match.events.PositionCorrection;
import dev.rollscope.plugins.match.events.StateChangeEventCriteria;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.scene.MatchAsSeenByPeer;
import dev.rollscope.plugins.match.scene.PlayAreaBounds;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The events and corrections of the viewer's match, as far as it has been scanned.
 *
 * @param events by frame
 * @param corrections furthest first
 * @param jumps for each frame, the furthest correction on it
 * @param measured rollbacks whose states before and after are both logged
 * @param omitted events that are not listed, because there are too many
 * @param unread frames whose events are not known, because a record is damaged
 * @param stateless settled frames without a state, on which no change can be detected
 * @param progress the share of the frames that has been read
 */
public record EventScanResult(
        MatchAsSeenByPeer world,
        StateChangeEventCriteria watch,
        List<TrackedGameEvent> events,
        List<PositionCorrection> corrections,
        FrameSeries jumps,
        int measured,
        int omitted,
        int unread,
        int stateless,
        PlayAreaBounds playArea,
        double progress) {

    public static EventScanResult unread(MatchAsSeenByPeer world) {
        return of(world, StateChangeEventCriteria.Choice.DEFAULT.resolve(true), List.of(), 0);
    }

    static EventScanResult of(
            MatchAsSeenByPeer world,
            StateChangeEventCriteria watch,
            Collection<EventScanChunk> chunks,
            double progress) {
        List<TrackedGameEvent> events =
                chunks.stream().flatMap(chunk -> chunk.events().stream()).toList();
        List<PositionCorrection> corrections = chunks.stream()
                .flatMap(chunk -> chunk.corrections().stream())
                .sorted(Comparator.comparingDouble(PositionCorrection::distance).reversed())
                .toList();
        Map<Long, Double> furthest = new HashMap<>();
        corrections.forEach(correction -> furthest.putIfAbsent(correction.frame(), correction.distance()));
        FrameSet frames = FrameSet.of(
                furthest.keySet().stream().mapToLong(Long::longValue).toArray());
        var positions = chunks.stream().flatMap(chunk -> chunk.positions().stream());
        return new EventScanResult(
                world,
                watch,
                EventOutcomeTracker.withReplacements(events, world.viewer().rollbacks()),
                corrections,
                new FrameSeries(frames, slot -> furthest.getOrDefault(frames.at(slot), 0.0)),
                chunks.stream().mapToInt(EventScanChunk::measured).sum(),
                chunks.stream().mapToInt(EventScanChunk::omitted).sum(),
                chunks.stream().mapToInt(EventScanChunk::unread).sum(),
                chunks.stream().mapToInt(EventScanChunk::stateless).sum(),
                PlayAreaBounds.of(positions.toList()),
                progress);
    }

    public boolean isComplete() {
        return progress == 1;
    }
}
