package dev.rollscope.ui.timeline.debug;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.text.CsvFormatter;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.analysis.trace.PeerTimelineData;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.MatchTimelineData;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.track.TrackLinePainter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.paint.Color;

/**
 * One peer's rollbacks as boxes as high as they are deep, how far it ran ahead, its marks, and its mispredictions of
 * each player.
 */
@PluginApi
public record PeerRollbackTrack(MatchTimelineData document, int index, boolean withMisses) implements TimelineTrack {
    private static final double MISS_LANE = 11;
    private static final double SPANS_FROM_PIXELS = 2;

    private PeerTimelineData tracks() {
        return document.tracks().get(index);
    }

    private List<PeerPredictions.Player> players() {
        return withMisses ? tracks().predictions().players() : List.of();
    }

    @Override
    public double minHeight() {
        return withMisses ? 30 + MISS_LANE * players().size() : 46;
    }

    @Override
    public double maxHeight() {
        return tracks().peer().rollbacks().all().isEmpty() ? minHeight() : minHeight() + 62;
    }

    private double base(TrackLane lane) {
        return lane.bottom() - 4 - MISS_LANE * players().size();
    }

    /** One scale for all peers, over the frames in view, so that heights compare. */
    private double tallest(FrameRange frames) {
        Stream<FrameSeries> all =
                document.tracks().stream().flatMap(each -> Stream.of(each.depth(), each.framesAhead()));
        return all.mapToDouble(series -> series.max(frames))
                .filter(Double::isFinite)
                .reduce(4, Math::max);
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        double base = base(lane);
        double scale = (base - lane.top() - 6) / tallest(lane.axis().view().frames());
        paintRollbacks(lane, base, scale);
        ColorPalette palette = lane.palette();
        Color muted = palette.tint(palette.muted(), 0.75);
        new TrackLinePainter(lane, muted, ahead -> base - ahead * scale - 2).steps(tracks().framesAhead()::max);
        for (int row = 0; row < players().size(); row++) {
            FrameSet misses = players().get(row).misses();
            OptionalInt home = document.peerIndexOf(players().get(row).id());
            Color color = home.isPresent() ? palette.peer(home.getAsInt()) : palette.muted();
            double y = base + MISS_LANE * (row + 1);
            lane.bars(color, y, (first, last) -> misses.countIn(first, last) > 0 ? MISS_LANE - 4 : 0);
        }
        paintMarks(lane);
        if (tracks().peer().rollbacks().all().isEmpty()) {
            double belowMarks = lane.top() + (tracks().markedFrames().size() == 0 ? 12 : 18);
            boolean empty = tracks().peer().passes().size() == 0;
            lane.note(empty ? "This log has no simulated frames." : "No rollbacks.", belowMarks);
        }
    }

    private void paintRollbacks(TrackLane lane, double base, double scale) {
        FrameAxis axis = lane.axis();
        if (axis.pixelsPerFrame() < SPANS_FROM_PIXELS) {
            Color color = lane.palette().tint(lane.palette().warning(), 0.6);
            lane.bars(color, base, (first, last) -> tracks().depth().max(first, last) * scale);
            return;
        }
        List<Rollback> deepestFirst =
                new ArrayList<>(tracks().rollbacksTouching(axis.view().frames()));
        deepestFirst.sort(Comparator.comparingLong(Rollback::depth).reversed());
        for (Rollback rollback : deepestFirst) {
            double x = axis.clampedX(rollback.frames().first());
            double width = axis.clampedX(rollback.frames().last() + 1) - x - 1;
            lane.pen().rollbackBox(x, base - rollback.depth() * scale, width, rollback.depth() * scale);
        }
    }

    /** A triangle for each mark, and its name if no other mark is in the way. */
    private void paintMarks(TrackLane lane) {
        FrameSet marked = tracks().markedFrames();
        FrameAxis axis = lane.axis();
        axis.markedColumns(marked, 4.5, (left, width, first, last) -> {
            double x = left + width / 2;
            lane.pen().triangle(lane.palette().text(), x, lane.top() + 9, Math.PI / 2, 7);
            List<Event.Mark> marks = tracks().marksAt(marked.at(marked.slotFrom(first)));
            String name = marks.getFirst().name();
            double end = x + 7 + TextFitter.width(name, UiFonts.SMALL);
            if (end < axis.right() && marked.countIn(last + 1, axis.frameAt(end + 4)) == 0) {
                lane.pen().text(name, UiFonts.SMALL, lane.palette().text(), x + 7, lane.top() + 7);
            }
        });
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.peerLabel(cursor, index, tracks().peer().name());
        if (base(lane) - lane.top() > 38) {
            lane.caption(MessagePhrases.count(tracks().peer().rollbacks().all().size(), "rollback"), lane.top() + 30);
        }
        for (int player = 0; player < players().size(); player++) {
            String name = document.match().playerName(players().get(player).id());
            lane.caption("mispredicted " + name, base(lane) + 6 + MISS_LANE * player);
        }
    }

    @Override
    public List<String> describe(FrameRange frames) {
        List<String> lines = new ArrayList<>();
        Peer peer = tracks().peer();
        if (frames.length() == 1) {
            lines.add(peer.name() + ": " + MessagePhrases.count(peer.index().rowsOf(frames.first()).length, "pass")
                    + ", " + peer.status(frames.first()).label());
            tracks().rollbacksTouching(frames).stream()
                    .limit(4)
                    .forEach(rollback -> lines.add("rollback of depth " + rollback.depth() + ", resimulated "
                            + MessagePhrases.frames(rollback.frames())));
        } else if (tracks().depth().max(frames) > 0) {
            lines.add(peer.name() + ": deepest rollback "
                    + (long) tracks().depth().max(frames));
        }
        double ahead = tracks().framesAhead().max(frames);
        if (!Double.isNaN(ahead)) {
            lines.add(MessagePhrases.count((long) ahead, "frame") + " ahead of the confirmed frame");
        }
        for (PeerPredictions.Player player : players()) {
            int misses = player.misses().countIn(frames.first(), frames.last());
            if (misses > 0) {
                lines.add("mispredicted " + document.match().playerName(player.id())
                        + (misses == 1 ? "" : " " + misses + " times"));
            }
        }
        FrameSet marked = tracks().markedFrames().within(frames);
        IntStream.range(0, marked.size())
                .boxed()
                .flatMap(slot -> tracks().marksAt(marked.at(slot)).stream())
                .limit(4)
                .forEach(mark -> lines.add(
                        mark.name() + (mark.data() == null ? "" : ": " + JsonPrinter.brief(mark.data(), 90))));
        return lines;
    }

    @Override
    public void clicked(MatchState state, boolean onLabel) {
        state.focusPeer(index);
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        String name = tracks().peer().name();
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>();
        FrameSeries depth = tracks().depth();
        FrameSeries ahead = tracks().framesAhead();
        columns.put(name + " rollback depth", frame -> CsvFormatter.number(depth.at(frame)));
        columns.put(name + " frames ahead", frame -> CsvFormatter.number(ahead.at(frame)));
        for (PeerPredictions.Player player : players()) {
            columns.put(
                    name + " mispredicted " + document.match().playerName(player.id()),
                    frame -> Integer.toString(player.misses().countIn(frame, frame)));
        }
        return columns;
    }
}
