package dev.rollscope.plugins.network.view.attributes;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.text.DisplayUnit;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Event;
import dev.rollscope.model.Event.Sync.Op;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.plugins.network.replication.DeliveryOutcome;
import dev.rollscope.plugins.network.replication.ReplicationStep;
import dev.rollscope.plugins.network.replication.UpdateDelivery;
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
import dev.rollscope.ui.widget.StateValueFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import javafx.scene.paint.Color;

/** One attribute at one peer: the value that the peer held, and below it a row each for set, sent, received and applied. */
record PeerReplicationTrack(ReplicationHistory history, int peer) implements TimelineTrack {
    private static final double VALUE_ROW = 24;
    private static final double LAGS_FROM_PIXELS = 0.75;
    private static final double SYMBOLS_APART = 7;
    private static final int MAX_DESCRIBED = 5;

    static Map<String, DoubleConsumer> legend(CanvasPen pen) {
        Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
        keys.put("lag", x -> pen.fill(pen.palette().muted(), x, 10, 10, 1));
        keys.put("full sync", x -> paintFullSync(pen, x + 5, 4, 12));
        keys.put("superseded or unknown", x -> paintRing(pen, x + 5, 10));
        keys.put("finding", x -> pen.cross(pen.palette().bad(), x + 5, 10, 3));
        return keys;
    }

    static void paintFullSync(CanvasPen pen, double x, double y, double height) {
        Color accent = pen.palette().accent();
        pen.box(pen.palette().tint(accent, 0.2), pen.palette().tint(accent, 0.7), x - 2.5, y, 5, height);
    }

    private static void paintRing(CanvasPen pen, double x, double y) {
        pen.dot(pen.palette().muted(), x, y, 3.5);
        pen.dot(pen.palette().panel(), x, y, 2.3);
    }

    private static String nameOf(Op op) {
        return switch (op) {
            case SET -> "set";
            case SEND -> "sent";
            case RECEIVE -> "received";
            case APPLY -> "applied";
        };
    }

    private ReplicationHistory.AtPeer own() {
        return history.peers().get(peer);
    }

    private Set<Op> ops() {
        return own().framesByOp().keySet();
    }

    private String peerName() {
        return history.analysis().nameOf(peer);
    }

    @Override
    public double minHeight() {
        return VALUE_ROW + 2 + 12.0 * ops().size();
    }

    @Override
    public double maxHeight() {
        return VALUE_ROW + 2 + 22.0 * ops().size();
    }

    private double rowOf(TrackLane lane, Op op) {
        long above = ops().stream().filter(other -> other.compareTo(op) < 0).count();
        return Math.floor(lane.top() + VALUE_ROW + (lane.height() - VALUE_ROW - 2) * (above + 0.5) / ops().size());
    }

    @Override
    public void paint(TrackLane lane) {
        lane.grid();
        if (ops().isEmpty()) {
            lane.note("This peer's log does not mention the attribute.", lane.top() + 14);
            return;
        }
        CanvasPen pen = lane.pen();
        FrameAxis axis = lane.axis();
        // The last column also shows what happened after the last frame.
        long end = history.analysis().document.span().last();
        axis.stretches(
                (_, last) -> own().heldAt(last >= end ? Pass.MAX_FRAME : last),
                (x, width, held) -> paintValue(lane, x, width, held));
        double rows = lane.height() - VALUE_ROW - 2;
        axis.markers(own().fullSyncs(), 5, x -> paintFullSync(pen, x, lane.top() + VALUE_ROW, rows));
        double received = rowOf(lane, Op.RECEIVE);
        if (axis.pixelsPerFrame() >= LAGS_FROM_PIXELS) {
            paintLags(lane, received);
        }
        axis.markers(own().undelivered(), SYMBOLS_APART, x -> paintRing(pen, x, received));
        own().framesByOp()
                .forEach((op, frames) ->
                        axis.markers(frames, SYMBOLS_APART, x -> paintStep(pen, op, x, rowOf(lane, op))));
        axis.markers(
                own().faulty(), SYMBOLS_APART, x -> pen.cross(lane.palette().bad(), x, received, 3.5));
        history.within(own().faults(), UpdateDelivery::update, axis.view().frames()).stream()
                .findFirst()
                .ifPresent(first -> labelFault(lane, first, received));
    }

    private void paintStep(CanvasPen pen, Op op, double x, double y) {
        Color color = pen.palette().peer(peer);
        switch (op) {
            case SET -> pen.diamond(color, x, y, 4.5);
            case SEND -> pen.triangle(color, x + 4, y, 0, 8.5);
            case RECEIVE -> pen.triangle(color, x, y + 4, Math.PI / 2, 8.5);
            case APPLY -> pen.fill(color, x - 3, y - 3, 6, 6);
        }
    }

    private void paintValue(TrackLane lane, double x, double width, ReplicationHistory.Held held) {
        if (held.step().isEmpty() && !held.outdated()) {
            return;
        }
        CanvasPen pen = lane.pen();
        ColorPalette palette = lane.palette();
        Color color = held.outdated() ? palette.bad() : palette.peer(peer);
        pen.fill(palette.tint(color, held.outdated() ? 0.3 : 0.17), x, lane.top() + 5, width, 16);
        if (x > lane.axis().left()) {
            pen.fill(palette.tint(color, width > 3 ? 0.9 : 0.4), x, lane.top() + 5, 1, 16);
        }
        String value = held.step()
                .map(step -> StateValueFormatter.of(step.logged().value()))
                .orElse("no value");
        String text = held.outdated() ? "still " + value : value;
        if (width > 40 || TextFitter.width(text, UiFonts.CODE) < width - 7) {
            String fitted = TextFitter.elideEnd(text, UiFonts.CODE, width - 7);
            pen.text(fitted, UiFonts.CODE, palette.text(), x + 5, lane.top() + 13);
        }
    }

    /** A line from where each update was set to where it arrived. There are never more lines than pixels. */
    private void paintLags(TrackLane lane, double y) {
        FrameAxis axis = lane.axis();
        FrameRange shown = axis.view().frames();
        Color color = lane.palette().tint(lane.palette().peer(peer), 0.55);
        FrameRange setIn = new FrameRange(shown.first() - shown.length(), shown.last());
        List<UpdateDelivery> near = history.within(own().deliveries(), UpdateDelivery::update, setIn);
        int skipped = Math.max(0, near.size() - (int) (axis.right() - axis.left()));
        for (UpdateDelivery delivery : near.subList(skipped, near.size())) {
            ReplicationStep arrival = delivery.arrival();
            DeliveryOutcome outcome = delivery.outcome();
            if (arrival != null && (outcome == DeliveryOutcome.DELIVERED || outcome == DeliveryOutcome.REPAIRED)) {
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

    /** Writes the outcome beside its cross, unless that would cover other symbols. */
    private void labelFault(TrackLane lane, UpdateDelivery fault, double y) {
        String text = fault.outcome().label();
        long frame = fault.update().frame();
        double x = lane.axis().middle(frame) + 10;
        double right = x + TextFitter.width(text, UiFonts.SMALL);
        long end = lane.axis().frameAt(right + 6);
        FrameSet received = own().framesByOp().getOrDefault(Op.RECEIVE, own().faulty());
        int covered = received.countIn(frame + 1, end) + own().faulty().countIn(frame + 1, end);
        if (right < lane.axis().right() && covered <= 0) {
            lane.pen().text(text, UiFonts.SMALL, lane.palette().bad(), x, y);
        }
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.peerLabel(cursor, peer, peerName());
        ops().forEach(op -> lane.labelRight(nameOf(op), lane.palette().muted(), rowOf(lane, op)));
    }

    private List<ReplicationStep> stepsIn(FrameRange frames) {
        return history.within(history.attribute().steps().get(peer), step -> step, frames);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        Stream<String> missed = history.within(own().deliveries(), UpdateDelivery::update, frames).stream()
                .filter(delivery -> delivery.outcome() != DeliveryOutcome.DELIVERED)
                .limit(MAX_DESCRIBED)
                .map(delivery ->
                        StateValueFormatter.of(delivery.update().logged().value()) + " to " + peerName() + ": "
                                + delivery.outcome().label());
        return Stream.concat(MessagePhrases.first(MAX_DESCRIBED, stepsIn(frames), this::describe).stream(), missed)
                .toList();
    }

    private String describe(ReplicationStep step) {
        Event.Sync logged = step.logged();
        OptionalLong bytes = logged.bytes();
        return peerName() + " " + nameOf(step.op()) + " " + JsonPrinter.brief(logged.value(), 40)
                + (logged.peer() == null ? "" : (step.isArrival() ? " from " : " to ") + logged.peer())
                + (logged.batch().isPresent() ? ", batch " + logged.batch().getAsLong() : "")
                + (logged.full() ? ", full sync" : "")
                + (bytes.isPresent() ? ", " + DisplayUnit.BYTES.text((double) bytes.getAsLong()) : "")
                + (step.isArrival() && !step.origin().isArrival()
                        ? ", set at frame " + step.origin().frame()
                        : "");
    }

    @Override
    public void clicked(MatchState state, boolean onLabel) {
        state.focusPeer(peer);
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>();
        for (Op op : ops()) {
            columns.put(
                    peerName() + " " + nameOf(op),
                    frame -> stepsIn(new FrameRange(frame, frame)).reversed().stream()
                            .filter(step -> step.op() == op)
                            .findFirst()
                            .map(step -> StateValueFormatter.whole(step.logged().value()))
                            .orElse(""));
        }
        return columns;
    }
}
