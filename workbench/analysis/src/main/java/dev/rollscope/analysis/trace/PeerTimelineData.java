package dev.rollscope.analysis.trace;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.prediction.SnapshotAndInputRings;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.RecordedEvents;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntToLongFunction;

/**
 * What the timeline shows of one peer, by frame: its rollbacks, how far it ran ahead, its mispredictions and its marks.
 */
@PluginApi
public final class PeerTimelineData {
    private final Peer peer;
    private final PeerPredictions predictions;
    private final List<Rollback> byFirstFrame;
    private final FrameSeries depth;
    private final FrameSeries framesAhead;
    private final Map<Long, List<Event.Mark>> marks = new HashMap<>();
    private final FrameSet markedFrames;
    private final FrameSet filledFrames;

    public PeerTimelineData(Peer peer) {
        this.peer = peer;
        predictions = new PeerPredictions(peer);
        byFirstFrame = peer.rollbacks().all().stream()
                .sorted(Comparator.comparingLong(rollback -> rollback.frames().first()))
                .toList();
        FrameSet frames = peer.index().frames();
        double[] depths = new double[frames.size()];
        for (Rollback rollback : byFirstFrame) {
            for (int pass = rollback.firstPass(); rollback.includes(pass); pass++) {
                int slot = frames.slotOf(peer.passes().frame(pass));
                depths[slot] = Math.max(depths[slot], (double) rollback.depth());
            }
        }
        depth = new FrameSeries(frames, slot -> depths[slot]);
        framesAhead = new FrameSeries(frames, slot -> {
            OptionalLong confirmed = peer.passes().confirmed(peer.index().firstRow(slot));
            return confirmed.isEmpty() ? Double.NaN : (double) Math.max(0, frames.at(slot) - confirmed.getAsLong());
        });
        collectMarks();
        markedFrames =
                FrameSet.of(marks.keySet().stream().mapToLong(Long::longValue).toArray());
        filledFrames = markedFrames.where(slot -> marksAt(markedFrames.at(slot)).stream()
                .anyMatch(mark -> mark.name().equals("input-filled")));
    }

    /** Gaps and resyncs are shown as marks too. A mark without a frame goes on the frame that the peer had reached. */
    private void collectMarks() {
        RecordedEvents events = peer.recording().events();
        for (int event = 0; event < events.size() && peer.passes().size() > 0; event++) {
            Event.Mark mark = switch (events.get(event)) {
                case Event.Mark logged -> logged;
                case Event.Gap _ -> new Event.Mark("records lost", OptionalLong.empty(), Double.NaN, null);
                case Event.Restore restore
                when restore.fromServer() ->
                    new Event.Mark(
                            "loaded the server's state", OptionalLong.of(restore.frame()), restore.timeMs(), null);
                default -> null;
            };
            if (mark != null) {
                long reached = peer.passes().frame(Math.max(0, events.passesBefore(event) - 1));
                marks.computeIfAbsent(mark.frame().orElse(reached), _ -> new ArrayList<>())
                        .add(mark);
            }
        }
    }

    public Peer peer() {
        return peer;
    }

    public PeerPredictions predictions() {
        return predictions;
    }

    /** The depth of the deepest rollback that resimulated each frame; 0 if none did. */
    public FrameSeries depth() {
        return depth;
    }

    /** How far past its confirmed frame the peer was when it first simulated each frame. */
    public FrameSeries framesAhead() {
        return framesAhead;
    }

    public List<Rollback> rollbacksTouching(FrameRange range) {
        IntToLongFunction start = at -> byFirstFrame.get(at).frames().first();
        long earliest = range.first() - peer.rollbacks().deepest();
        int from = BinarySearch.countWhile(byFirstFrame.size(), at -> start.applyAsLong(at) < earliest);
        int to = BinarySearch.countWhile(byFirstFrame.size(), at -> start.applyAsLong(at) <= range.last());
        return byFirstFrame.subList(from, to).stream()
                .filter(rollback -> rollback.frames().overlaps(range))
                .toList();
    }

    public FrameSet markedFrames() {
        return markedFrames;
    }

    public List<Event.Mark> marksAt(long frame) {
        return marks.getOrDefault(frame, List.of());
    }

    public SnapshotAndInputRings ringsAt(int pass) {
        return SnapshotAndInputRings.at(peer, predictions, filledFrames, pass);
    }
}
