package dev.rollscope.ui.timeline;

import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.Predictions;
import dev.rollscope.analysis.peer.Rollback;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.analysis.trace.PeerTracks;
import dev.rollscope.analysis.trace.Series;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.value.Json;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.Document;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.widget.TextFit;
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
public record PeerTrack(Document document, int index, boolean withMisses) implements Track {
    private static final double MISS_LANE = 11;
    private static final double SPANS_FROM_PIXELS = 2;

    private PeerTracks tracks() {
        return document.tracks().get(index);
    }

    private List<Predictions.Player> players() {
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

    private double base(Lane lane) {
        return lane.bottom() - 4 - MISS_LANE * players().size();
    }

    /** One scale for all peers, over the frames in view, so that heights compare. */
    private double tallest(FrameRange frames) {
        return document.tracks().stream()
                .flatMapToDouble(each -> Stream.of(each.depth(), each.lead())
                        .mapToDouble(series -> series.max(frames.first(), frames.last())))
                .filter(Double::isFinite)
                .reduce(4, Math::max);
    }

    @Override
    public void paint(Lane lane) {
        lane.grid();
        double base = base(lane);
        double scale = (base - lane.top() - 6) / tallest(lane.axis().view().frames());
        paintRollbacks(lane, base, scale);
        paintLead(lane, base, scale);
        for (int player = 0; player < players().size(); player++) {
            Frames misses = players().get(player).misses();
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

    private void paintRollbacks(Lane lane, double base, double scale) {
        Axis axis = lane.axis();
        Color warning = lane.palette().warning();
        if (axis.pixelsPerFrame() < SPANS_FROM_PIXELS) {
            Color color = lane.palette().tint(warning, 0.6);
            axis.runs(tracks().depth()::max, (x, width, depth) -> {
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

    private void paintLead(Lane lane, double base, double scale) {
        StepLine line = new StepLine(lane, lane.palette().tint(lane.palette().muted(), 0.75));
        // Zoomed out, a few pixels share one value, or the line would dissolve into specks.
        long bucket = (long) Math.ceil(2 * SPANS_FROM_PIXELS / lane.axis().pixelsPerFrame());
        Series leads = tracks().lead();
        Axis.Question<Double> highest = (first, last) -> leads.frames().countIn(first, last) == 0
                ? Double.NaN
                : leads.max(Math.floorDiv(first, bucket) * bucket, (Math.floorDiv(last, bucket) + 1) * bucket - 1);
        lane.axis().runs(highest, (x, _, lead) -> line.stepAt(x, base - lead * scale - 2));
        line.finish();
    }

    private void paintMarks(Lane lane) {
        Frames marked = tracks().markedFrames();
        if (marked.size() == 0) {
            return;
        }
        double[] free = {0};
        lane.axis().columns((x, width, first, last) -> {
            if (marked.countIn(first, last) > 0 && x + width / 2 > free[0]) {
                double middle = x + width / 2;
                lane.pen().pointer(lane.palette().text(), middle, lane.top() + 9, Math.PI / 2, 7);
                String name = tracks().marksAt(marked.at(marked.slotFrom(first)))
                        .getFirst()
                        .name();
                double end = middle + 7 + TextFit.width(name, Fonts.SMALL);
                boolean roomy = end < lane.axis().right()
                        && marked.countIn(last + 1, lane.axis().frameAt(end + 4)) == 0;
                if (roomy) {
                    lane.pen().text(name, Fonts.SMALL, lane.palette().text(), middle + 7, lane.top() + 7);
                }
                free[0] = middle + 4;
            }
        });
    }

    private Color color(Lane lane, Predictions.Player player) {
        OptionalInt home = document.homeOf(player.id());
        return home.isPresent()
                ? lane.palette().peer(home.getAsInt())
                : lane.palette().muted();
    }

    @Override
    public void paintLabel(Lane lane, Cursor cursor) {
        Palette palette = lane.palette();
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
        lane.label(tracks().peer().name(), Fonts.STRONG, palette.text(), lane.top() + 14);
        if (base(lane) - lane.top() > 38) {
            lane.label(
                    Words.count(tracks().peer().rollbacks().all().size(), "rollback"),
                    Fonts.SMALL,
                    palette.muted(),
                    lane.top() + 30);
        }
        for (int player = 0; player < players().size(); player++) {
            String name = document.match().playerName(players().get(player).id());
            lane.label("misses: " + name, Fonts.SMALL, palette.muted(), base(lane) + 6 + MISS_LANE * player);
        }
    }

    @Override
    public List<String> describe(FrameRange frames) {
        List<String> lines = new ArrayList<>();
        Peer peer = tracks().peer();
        if (frames.length() == 1) {
            lines.add(peer.name() + ": " + Words.count(peer.index().rowsOf(frames.first()).length, "pass") + ", "
                    + peer.standing(frames.first()).label());
            tracks().rollbacksTouching(frames.first(), frames.last()).stream()
                    .limit(4)
                    .forEach(rollback -> lines.add(
                            "rollback of " + rollback.depth() + ", re-ran " + Words.frames(rollback.frames())));
        } else if (tracks().depth().max(frames.first(), frames.last()) > 0) {
            lines.add(peer.name() + ": deepest rollback "
                    + (long) tracks().depth().max(frames.first(), frames.last()));
        }
        double lead = tracks().lead().max(frames.first(), frames.last());
        if (!Double.isNaN(lead)) {
            lines.add("ran " + Words.count((long) lead, "frame") + " ahead of the confirmed one");
        }
        for (Predictions.Player player : players()) {
            int misses = player.misses().countIn(frames.first(), frames.last());
            if (misses > 0) {
                lines.add("guessed " + document.match().playerName(player.id()) + " wrong"
                        + (misses == 1 ? "" : " " + misses + " times"));
            }
        }
        Frames marked = tracks().markedFrames().within(frames);
        IntStream.range(0, marked.size())
                .boxed()
                .flatMap(slot -> tracks().marksAt(marked.at(slot)).stream())
                .limit(4)
                .forEach(mark ->
                        lines.add(mark.name() + (mark.data() == null ? "" : ": " + Json.brief(mark.data(), 90))));
        return lines;
    }

    @Override
    public void activate(MatchState state, boolean onLabel) {
        state.focusPeer(index);
    }

    @Override
    public Map<String, LongFunction<String>> columns() {
        String name = tracks().peer().name();
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>();
        columns.put(name + " rollback depth", frame -> whole(tracks().depth().at(frame)));
        columns.put(name + " frames ahead", frame -> whole(tracks().lead().at(frame)));
        for (Predictions.Player player : players()) {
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
