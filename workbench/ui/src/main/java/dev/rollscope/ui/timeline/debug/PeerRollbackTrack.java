package dev.rollscope.ui.timeline.debug;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.analysis.trace.FrameSeries;
import dev.rollscope.analysis.trace.PeerTimelineData;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchDocument;
import dev.rollscope.ui.state.MatchState;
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

/** One peer: its rollbacks as spans whose height is their depth, its lead as a line, its marks, and a lane of misses a player. */
public record PeerRollbackTrack(MatchDocument document, int index, boolean withMisses) implements TimelineTrack {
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
        return document.tracks().stream()
                .flatMapToDouble(each -> Stream.of(each.depth(), each.framesAhead())
                        .mapToDouble(series -> series.max(frames.first(), frames.last())))
                .filter(Double::isFinite)
                .reduce(4, Math::max);
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        double base = base(lane);
        double scale = (base - lane.top() - 6) / tallest(lane.axis().view().frames());
        paintRollbacks(lane, base, scale);
        paintLead(lane, base, scale);
        for (int player = 0; player < players().size(); player++) {
            FrameSet misses = players().get(player).misses();
            Color color = color(lane, players().get(player));
            double y = base + 4 + MISS_LANE * player;
            lane.axis().cells((first, last) -> misses.countIn(first, last) > 0, (x, width, missed) -> {
                if (missed) {
                    lane.pen().fill(color, x, y, width, MISS_LANE - 4);
                }
            });
        }
        paintMarks(lane);
        if (tracks().peer().rollbacks().all().isEmpty()) {
            double belowMarks = lane.top() + (tracks().markedFrames().size() == 0 ? 12 : 18);
            lane.note(tracks().peer().passes().size() == 0 ? "This log holds no pass." : "No rollbacks.", belowMarks);
        }
    }

    private void paintRollbacks(TrackLane lane, double base, double scale) {
        FrameAxis axis = lane.axis();
        Color warning = lane.palette().warning();
        if (axis.pixelsPerFrame() < SPANS_FROM_PIXELS) {
            Color color = lane.palette().tint(warning, 0.6);
            axis.stretches(tracks().depth()::max, (x, width, depth) -> {
                if (depth > 0) {
                    lane.pen().fill(color, x, base - depth * scale, width, depth * scale);
                }
            });
            return;
        }
        List<Rollback> deepestFirst =
                tracks()
                        .rollbacksTouching(
                                axis.view().frames().first(),
                                axis.view().frames().last())
                        .stream()
                        .sorted(Comparator.comparingLong(Rollback::depth).reversed())
                        .toList();
        Color inside = lane.palette().tint(warning, 0.28);
        for (Rollback rollback : deepestFirst) {
            double x = axis.clampedX(rollback.frames().first());
            double height = rollback.depth() * scale;
            lane.pen()
                    .box(
                            inside,
                            lane.palette().tint(warning, 0.85),
                            x,
                            base - height,
                            axis.clampedX(rollback.frames().last() + 1) - x - 1,
                            height);
        }
    }

    private void paintLead(TrackLane lane, double base, double scale) {
        TrackLinePainter line =
                new TrackLinePainter(lane, lane.palette().tint(lane.palette().muted(), 0.75));
        // Zoomed out, a few pixels share one value, or the line would dissolve into specks.
        long bucket = (long) Math.ceil(2 * SPANS_FROM_PIXELS / lane.axis().pixelsPerFrame());
        FrameSeries leads = tracks().framesAhead();
        FrameAxis.RangeQuery<Double> highest = (first, last) -> leads.frames().countIn(first, last) == 0
                ? Double.NaN
                : leads.max(Math.floorDiv(first, bucket) * bucket, (Math.floorDiv(last, bucket) + 1) * bucket - 1);
        lane.axis().stretches(highest, (x, _, lead) -> line.stepAt(x, base - lead * scale - 2));
        line.finish();
    }

    private void paintMarks(TrackLane lane) {
        FrameSet marked = tracks().markedFrames();
        if (marked.size() == 0) {
            return;
        }
        double[] free = {0};
        lane.axis().columns((x, width, first, last) -> {
            if (marked.countIn(first, last) > 0 && x + width / 2 > free[0]) {
                double middle = x + width / 2;
                lane.pen().triangle(lane.palette().text(), middle, lane.top() + 9, Math.PI / 2, 7);
                String name = tracks().marksAt(marked.at(marked.slotFrom(first)))
                        .getFirst()
                        .name();
                double end = middle + 7 + TextFitter.width(name, UiFonts.SMALL);
                boolean roomy = end < lane.axis().right()
                        && marked.countIn(last + 1, lane.axis().frameAt(end + 4)) == 0;
                if (roomy) {
                    lane.pen().text(name, UiFonts.SMALL, lane.palette().text(), middle + 7, lane.top() + 7);
                }
                free[0] = middle + 4;
            }
        });
    }

    private Color color(TrackLane lane, PeerPredictions.Player player) {
        OptionalInt home = document.peerIndexOf(player.id());
        return home.isPresent()
                ? lane.palette().peer(home.getAsInt())
                : lane.palette().muted();
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        ColorPalette palette = lane.palette();
        if (cursor.peerIndex() == index) {
            lane.pen()
                    .fill(
                            palette.tint(palette.peer(index), 0.12),
                            0,
                            lane.top() + 1,
                            lane.axis().left() - 4,
                            lane.height() - 1);
        }
        lane.pen().fill(palette.peer(index), 5, lane.top() + 6, 3, lane.height() - 11);
        lane.label(tracks().peer().name(), UiFonts.STRONG, palette.text(), lane.top() + 14);
        if (base(lane) - lane.top() > 38) {
            lane.label(
                    Wording.count(tracks().peer().rollbacks().all().size(), "rollback"),
                    UiFonts.SMALL,
                    palette.muted(),
                    lane.top() + 30);
        }
        for (int player = 0; player < players().size(); player++) {
            String name = document.match().playerName(players().get(player).id());
            lane.label("misses: " + name, UiFonts.SMALL, palette.muted(), base(lane) + 6 + MISS_LANE * player);
        }
    }

    @Override
    public List<String> describe(FrameRange frames) {
        List<String> lines = new ArrayList<>();
        Peer peer = tracks().peer();
        if (frames.length() == 1) {
            lines.add(peer.name() + ": " + Wording.count(peer.index().rowsOf(frames.first()).length, "pass") + ", "
                    + peer.standing(frames.first()).label());
            tracks().rollbacksTouching(frames.first(), frames.last()).stream()
                    .limit(4)
                    .forEach(rollback -> lines.add(
                            "rollback of " + rollback.depth() + ", re-ran " + Wording.frames(rollback.frames())));
        } else if (tracks().depth().max(frames.first(), frames.last()) > 0) {
            lines.add(peer.name() + ": deepest rollback "
                    + (long) tracks().depth().max(frames.first(), frames.last()));
        }
        double lead = tracks().framesAhead().max(frames.first(), frames.last());
        if (!Double.isNaN(lead)) {
            lines.add("ran " + Wording.count((long) lead, "frame") + " ahead of the confirmed one");
        }
        for (PeerPredictions.Player player : players()) {
            int misses = player.misses().countIn(frames.first(), frames.last());
            if (misses > 0) {
                lines.add("guessed " + document.match().playerName(player.id()) + " wrong"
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
        columns.put(name + " rollback depth", frame -> whole(tracks().depth().at(frame)));
        columns.put(
                name + " frames ahead", frame -> whole(tracks().framesAhead().at(frame)));
        for (PeerPredictions.Player player : players()) {
            columns.put(
                    name + " missed " + document.match().playerName(player.id()),
                    frame -> Integer.toString(player.misses().countIn(frame, frame)));
        }
        return columns;
    }

    private static String whole(double count) {
        return Double.isNaN(count) ? "" : Long.toString((long) count);
    }
}
