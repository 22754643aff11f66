package dev.rollscope.analysis.trace;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.Predictions;
import dev.rollscope.analysis.peer.Rings;
import dev.rollscope.analysis.peer.Rollback;
import dev.rollscope.model.Event;
import dev.rollscope.model.Events;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** One peer's rollbacks, lead, misses and marks along the frame axis. */
public final class PeerTracks {
    private final Peer peer;
    private final Predictions predictions;
    private final List<Rollback> byFirstFrame;
    private final Frames rollbackStarts;
    private final Series depth;
    private final Series lead;
    private final Map<Long, List<Event.Mark>> marks = new HashMap<>();
    private final Frames markedFrames;
    private final Frames filledFrames;

    public PeerTracks(Peer peer) {
        this.peer = peer;
        predictions = new Predictions(peer);
        byFirstFrame = peer.rollbacks().all().stream()
                .sorted(Comparator.comparingLong(rollback -> rollback.frames().first()))
                .toList();
        rollbackStarts = Frames.of(byFirstFrame.stream()
                .mapToLong(rollback -> rollback.frames().first())
                .toArray());
        Frames frames = peer.index().frames();
        double[] depths = new double[frames.size()];
        for (Rollback rollback : byFirstFrame) {
            for (int pass = rollback.firstPass(); rollback.includes(pass); pass++) {
                int slot = frames.slotOf(peer.passes().frame(pass));
                depths[slot] = Math.max(depths[slot], (double) rollback.depth());
            }
        }
        depth = new Series(frames, slot -> depths[slot]);
        lead = new Series(frames, slot -> {
            OptionalLong confirmed = peer.passes().confirmed(peer.index().firstRow(slot));
            return confirmed.isEmpty() ? Double.NaN : (double) Math.max(0, frames.at(slot) - confirmed.getAsLong());
        });
        collectMarks();
        markedFrames =
                Frames.of(marks.keySet().stream().mapToLong(Long::longValue).toArray());
        filledFrames = markedFrames.where(slot -> marksAt(markedFrames.at(slot)).stream()
                .anyMatch(mark -> mark.name().equals("input-filled")));
    }

    /** A mark without a frame, a gap and a resync each go on the frame that the peer had reached. */
    private void collectMarks() {
        Events events = peer.recording().events();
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

    public Predictions predictions() {
        return predictions;
    }

    /** The depth of the deepest rollback that re-ran each frame; 0 if none did. */
    public Series depth() {
        return depth;
    }

    /** How far past its confirmed frame the peer was when it first ran each frame. */
    public Series lead() {
        return lead;
    }

    public Frames rollbackStarts() {
        return rollbackStarts;
    }

    public List<Rollback> rollbacksTouching(long first, long last) {
        long earliest = first - peer.rollbacks().deepest();
        int from = Bisection.countWhile(
                byFirstFrame.size(), i -> byFirstFrame.get(i).frames().first() < earliest);
        int to = Bisection.countWhile(
                byFirstFrame.size(), i -> byFirstFrame.get(i).frames().first() <= last);
        return byFirstFrame.subList(from, to).stream()
                .filter(rollback -> rollback.frames().last() >= first)
                .toList();
    }

    public Frames markedFrames() {
        return markedFrames;
    }

    public List<Event.Mark> marksAt(long frame) {
        return marks.getOrDefault(frame, List.of());
    }

    public Rings ringsAt(int pass) {
        return Rings.at(peer, predictions, filledFrames, pass);
    }
}
