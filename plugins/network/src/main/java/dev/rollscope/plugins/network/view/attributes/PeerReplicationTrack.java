package dev.rollscope.plugins.network.view.attributes;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.ReplicationStep;
import dev.rollscope.plugins.network.replication.UpdateDelivery;
import dev.rollscope.plugins.network.view.model.NetworkGlyphPainter;
import dev.rollscope.plugins.network.view.model.NetworkNumberFormat;
import dev.rollscope.plugins.network.view.model.PeerTrackLabels;
import dev.rollscope.plugins.network.view.model.ReplicationHistory;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.widget.ValueText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import javafx.scene.paint.Color;

/** One attribute at one peer: the value that it held, and under that a row for each kind of step that it took. */
public record PeerReplicationTrack(ReplicationHistory story, int peer) implements TimelineTrack {
    private static final double VALUE_ROW = 24;
    private static final double LAGS_FROM_PIXELS = 0.75;
    private static final double SIGNS_APART = 7;
    private static final int DESCRIBED = 5;

    private record Held(int step, boolean wrong) {}

    private ReplicationHistory.AtPeer atPeer() {
        return story.peers().get(peer);
    }

    @Override
    public double minHeight() {
        return VALUE_ROW + 2 + 12.0 * atPeer().framesByOp().size();
    }

    @Override
    public double maxHeight() {
        return VALUE_ROW + 2 + 22.0 * atPeer().framesByOp().size();
    }

    private double rowOf(TrackLane lane, Event.Sync.Op op) {
        long above = atPeer().framesByOp().keySet().stream()
                .filter(other -> other.compareTo(op) < 0)
                .count();
        return Math.floor(lane.top()
                + VALUE_ROW
                + (lane.height() - VALUE_ROW - 2)
                        * (above + 0.5)
                        / atPeer().framesByOp().size());
    }

    public static void fullSync(CanvasPen pen, double x, double y, double height) {
        pen.box(
                pen.palette().tint(pen.palette().accent(), 0.2),
                pen.palette().tint(pen.palette().accent(), 0.7),
                x - 2.5,
                y,
                5,
                height);
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        if (atPeer().framesByOp().isEmpty()) {
            lane.note("This attribute is not in its log.", lane.top() + 14);
            return;
        }
        CanvasPen pen = lane.pen();
        Color color = lane.palette().peer(peer);
        paintValues(lane);
        NetworkGlyphPainter.at(
                lane.axis(),
                atPeer().fullSyncs(),
                5,
                x -> fullSync(pen, x, lane.top() + VALUE_ROW, lane.height() - VALUE_ROW - 2));
        double received = rowOf(lane, Event.Sync.Op.RECEIVE);
        paintLags(lane, received);
        NetworkGlyphPainter.at(
                lane.axis(),
                atPeer().undelivered(),
                SIGNS_APART,
                x -> NetworkGlyphPainter.ring(pen, lane.palette().muted(), x, received));
        atPeer().framesByOp()
                .forEach((op, frames) -> NetworkGlyphPainter.at(
                        lane.axis(),
                        frames,
                        SIGNS_APART,
                        x -> NetworkGlyphPainter.step(pen, op, color, x, rowOf(lane, op))));
        paintFaults(lane, received);
    }

    private void paintValues(TrackLane lane) {
        ColorPalette palette = lane.palette();
        FrameRange span = story.analysis().document.span();
        lane.axis()
                .stretches(
                        (first, last) -> heldAt(last >= span.last() ? Pass.MAX_FRAME : Math.max(first, last)),
                        (x, width, held) -> {
                            if (held.step < 0 && !held.wrong) {
                                return;
                            }
                            Color tone = held.wrong ? palette.bad() : palette.peer(peer);
                            lane.pen().fill(palette.tint(tone, held.wrong ? 0.3 : 0.17), x, lane.top() + 5, width, 16);
                            if (x > lane.axis().left()) {
                                lane.pen().fill(palette.tint(tone, width > 3 ? 0.9 : 0.4), x, lane.top() + 5, 1, 16);
                            }
                            String value = held.step < 0
                                    ? "nothing"
                                    : ValueText.of(atPeer().held()
                                            .get(held.step)
                                            .logged()
                                            .value());
                            String text = held.wrong ? "still " + value : value;
                            if (width > 40 || TextFitter.width(text, UiFonts.CODE) < width - 7) {
                                lane.pen()
                                        .text(
                                                TextFitter.elideEnd(text, UiFonts.CODE, width - 7),
                                                UiFonts.CODE,
                                                palette.text(),
                                                x + 5,
                                                lane.top() + 13);
                            }
                        });
    }

    /** It is wrong from a missed update until the next value comes. */
    private Held heldAt(long frame) {
        List<ReplicationStep> held = atPeer().held();
        int step = BinarySearch.countWhile(held.size(), at -> held.get(at).frame() <= frame) - 1;
        List<UpdateDelivery> faults = atPeer().faults();
        int passed = BinarySearch.countWhile(
                faults.size(), at -> faults.get(at).update().frame() <= frame);
        if (passed == 0) {
            return new Held(step, false);
        }
        UpdateDelivery fault = faults.get(passed - 1);
        ReplicationStep relief = fault.arrival();
        return new Held(
                step,
                switch (fault.outcome()) {
                    case LOST, NOT_APPLIED -> true;
                    case STALE -> relief != null && frame < relief.frame();
                    default -> false;
                });
    }

    private void paintLags(TrackLane lane, double y) {
        FrameAxis axis = lane.axis();
        if (axis.pixelsPerFrame() < LAGS_FROM_PIXELS) {
            return;
        }
        FrameRange shown = axis.view().frames();
        Color color = lane.palette().tint(lane.palette().peer(peer), 0.55);
        List<UpdateDelivery> near = story.within(
                atPeer().deliveries(),
                UpdateDelivery::update,
                new FrameRange(shown.first() - shown.length(), shown.last()));
        for (UpdateDelivery delivery :
                near.subList(Math.max(0, near.size() - (int) (axis.right() - axis.left())), near.size())) {
            ReplicationStep arrival = delivery.arrival();
            if (arrival != null
                    && (delivery.outcome() == DeliveryOutcome.DELIVERED
                            || delivery.outcome() == DeliveryOutcome.REPAIRED)) {
                double set = axis.middle(delivery.update().frame());
                double from = Math.max(axis.left(), Math.min(set, axis.middle(arrival.frame())));
                double to = Math.min(axis.right(), Math.max(set, axis.middle(arrival.frame())));
                if (to > from) {
                    lane.pen().fill(color, from, y, to - from, 1);
                    lane.pen().fill(color, Math.clamp(set, from, to), y - 2, 1, set < from ? 0 : 5);
                }
            }
        }
    }

    private void paintFaults(TrackLane lane, double y) {
        FrameAxis axis = lane.axis();
        NetworkGlyphPainter.at(
                axis,
                atPeer().faulty(),
                SIGNS_APART,
                x -> NetworkGlyphPainter.cross(lane.pen(), lane.palette().bad(), x, y, 3.5));
        story.within(atPeer().faults(), UpdateDelivery::update, axis.view().frames()).stream()
                .findFirst()
                .ifPresent(first -> {
                    String word = first.outcome().label();
                    long frame = first.update().frame();
                    double x = axis.middle(frame) + 10;
                    long end = axis.frameAt(x + TextFitter.width(word, UiFonts.SMALL) + 6);
                    FrameSet received = atPeer().framesByOp().getOrDefault(Event.Sync.Op.RECEIVE, atPeer().faulty());
                    if (x + TextFitter.width(word, UiFonts.SMALL) < axis.right()
                            && received.countIn(frame + 1, end)
                                            + atPeer().faulty().countIn(frame + 1, end)
                                    <= 0) {
                        lane.pen().text(word, UiFonts.SMALL, lane.palette().bad(), x, y);
                    }
                });
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        PeerTrackLabels.ground(lane, cursor, peer, 5);
        lane.label(story.analysis().nameOf(peer), UiFonts.STRONG, lane.palette().text(), lane.top() + 14);
        atPeer().framesByOp()
                .keySet()
                .forEach(op -> PeerTrackLabels.right(
                        lane, NetworkGlyphPainter.nameOf(op), lane.palette().muted(), rowOf(lane, op)));
    }

    @Override
    public List<String> describe(FrameRange frames) {
        List<ReplicationStep> steps = story.within(atPeer().hops(), replicationStep -> replicationStep, frames);
        List<String> lines = new ArrayList<>(
                steps.stream().limit(DESCRIBED).map(this::describe).toList());
        if (steps.size() > DESCRIBED) {
            lines.add("and " + Wording.count(steps.size() - (long) DESCRIBED, "more step"));
        }
        story.within(atPeer().deliveries(), UpdateDelivery::update, frames).stream()
                .filter(delivery -> delivery.outcome() != DeliveryOutcome.DELIVERED)
                .limit(DESCRIBED)
                .forEach(delivery -> lines.add(ValueText.of(
                                delivery.update().logged().value()) + " to "
                        + delivery.to().name() + ": " + delivery.outcome().label()));
        return lines;
    }

    private String describe(ReplicationStep replicationStep) {
        Event.Sync logged = replicationStep.logged();
        return story.analysis().nameOf(peer) + " " + NetworkGlyphPainter.nameOf(replicationStep.op()) + " "
                + JsonPrinter.brief(logged.value(), 40)
                + (logged.peer() == null ? "" : (replicationStep.isArrival() ? " from " : " to ") + logged.peer())
                + (logged.batch().isPresent() ? ", batch " + logged.batch().getAsLong() : "")
                + (logged.full() ? ", full sync" : "")
                + (logged.bytes().isPresent()
                        ? ", " + NetworkNumberFormat.bytes(logged.bytes().getAsLong())
                        : "")
                + (replicationStep.isArrival() && !replicationStep.origin().isArrival()
                        ? ", set at frame " + replicationStep.origin().frame()
                        : "");
    }

    @Override
    public void clicked(MatchState state, boolean onLabel) {
        state.focusPeer(peer);
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>();
        atPeer().framesByOp()
                .keySet()
                .forEach(op -> columns.put(
                        story.analysis().nameOf(peer) + " " + NetworkGlyphPainter.nameOf(op),
                        frame -> story
                                .within(
                                        atPeer().hops(),
                                        replicationStep -> replicationStep,
                                        new FrameRange(frame, frame))
                                .stream()
                                .filter(replicationStep -> replicationStep.op() == op)
                                .reduce((_, last) -> last)
                                .map(replicationStep ->
                                        ValueText.whole(replicationStep.logged().value()))
                                .orElse("")));
        return columns;
    }
}
