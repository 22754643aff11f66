package dev.rollscope.plugins.network.view;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.value.Json;
import dev.rollscope.plugins.network.replication.Delivery;
import dev.rollscope.plugins.network.replication.Hop;
import dev.rollscope.plugins.network.replication.Outcome;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.timeline.Axis;
import dev.rollscope.ui.timeline.Lane;
import dev.rollscope.ui.timeline.Track;
import dev.rollscope.ui.widget.Pen;
import dev.rollscope.ui.widget.TextFit;
import dev.rollscope.ui.widget.ValueText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import javafx.scene.paint.Color;

/** One attribute at one peer: the value that it held, and under that a row for each kind of step that it took. */
record StrandTrack(Story story, int peer) implements Track {
    private static final double VALUE_ROW = 24;
    private static final double LAGS_FROM_PIXELS = 0.75;
    private static final double SIGNS_APART = 7;
    private static final int DESCRIBED = 5;

    private record Held(int step, boolean wrong) {}

    private Story.Strand strand() {
        return story.strands().get(peer);
    }

    @Override
    public double minHeight() {
        return VALUE_ROW + 2 + 12.0 * strand().steps().size();
    }

    @Override
    public double maxHeight() {
        return VALUE_ROW + 2 + 22.0 * strand().steps().size();
    }

    private double rowOf(Lane lane, Event.Sync.Op op) {
        long above = strand().steps().keySet().stream()
                .filter(other -> other.compareTo(op) < 0)
                .count();
        return Math.floor(lane.top()
                + VALUE_ROW
                + (lane.height() - VALUE_ROW - 2)
                        * (above + 0.5)
                        / strand().steps().size());
    }

    static void fullSync(Pen pen, double x, double y, double height) {
        pen.box(
                pen.palette().tint(pen.palette().accent(), 0.2),
                pen.palette().tint(pen.palette().accent(), 0.7),
                x - 2.5,
                y,
                5,
                height);
    }

    @Override
    public void paint(Lane lane) {
        lane.grid();
        if (strand().steps().isEmpty()) {
            lane.note("This attribute is not in its log.", lane.top() + 14);
            return;
        }
        Pen pen = lane.pen();
        Color color = lane.palette().peer(peer);
        paintValues(lane);
        Glyphs.at(
                lane.axis(),
                strand().fullSyncs(),
                5,
                x -> fullSync(pen, x, lane.top() + VALUE_ROW, lane.height() - VALUE_ROW - 2));
        double received = rowOf(lane, Event.Sync.Op.RECEIVE);
        paintLags(lane, received);
        Glyphs.at(
                lane.axis(),
                strand().undelivered(),
                SIGNS_APART,
                x -> Glyphs.ring(pen, lane.palette().muted(), x, received));
        strand().steps()
                .forEach((op, frames) -> Glyphs.at(
                        lane.axis(), frames, SIGNS_APART, x -> Glyphs.step(pen, op, color, x, rowOf(lane, op))));
        paintFaults(lane, received);
    }

    private void paintValues(Lane lane) {
        Palette palette = lane.palette();
        FrameRange span = story.survey().document.span();
        lane.axis()
                .runs(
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
                                    : ValueText.of(strand().held()
                                            .get(held.step)
                                            .logged()
                                            .value());
                            String text = held.wrong ? "still " + value : value;
                            if (width > 40 || TextFit.width(text, Fonts.CODE) < width - 7) {
                                lane.pen()
                                        .text(
                                                TextFit.start(text, Fonts.CODE, width - 7),
                                                Fonts.CODE,
                                                palette.text(),
                                                x + 5,
                                                lane.top() + 13);
                            }
                        });
    }

    /** It is wrong from a missed update until the next value comes. */
    private Held heldAt(long frame) {
        List<Hop> held = strand().held();
        int step = Bisection.countWhile(held.size(), at -> held.get(at).frame() <= frame) - 1;
        List<Delivery> faults = strand().faults();
        int passed = Bisection.countWhile(
                faults.size(), at -> faults.get(at).update().frame() <= frame);
        if (passed == 0) {
            return new Held(step, false);
        }
        Delivery fault = faults.get(passed - 1);
        Hop relief = fault.arrival();
        return new Held(
                step,
                switch (fault.outcome()) {
                    case LOST, NOT_APPLIED -> true;
                    case STALE -> relief != null && frame < relief.frame();
                    default -> false;
                });
    }

    private void paintLags(Lane lane, double y) {
        Axis axis = lane.axis();
        if (axis.pixelsPerFrame() < LAGS_FROM_PIXELS) {
            return;
        }
        FrameRange shown = axis.view().frames();
        Color color = lane.palette().tint(lane.palette().peer(peer), 0.55);
        List<Delivery> near = story.within(
                strand().deliveries(), Delivery::update, new FrameRange(shown.first() - shown.length(), shown.last()));
        for (Delivery delivery :
                near.subList(Math.max(0, near.size() - (int) (axis.right() - axis.left())), near.size())) {
            Hop arrival = delivery.arrival();
            if (arrival != null
                    && (delivery.outcome() == Outcome.DELIVERED || delivery.outcome() == Outcome.REPAIRED)) {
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

    private void paintFaults(Lane lane, double y) {
        Axis axis = lane.axis();
        Glyphs.at(
                axis,
                strand().faulty(),
                SIGNS_APART,
                x -> Glyphs.cross(lane.pen(), lane.palette().bad(), x, y, 3.5));
        story.within(strand().faults(), Delivery::update, axis.view().frames()).stream()
                .findFirst()
                .ifPresent(first -> {
                    String word = first.outcome().label();
                    long frame = first.update().frame();
                    double x = axis.middle(frame) + 10;
                    long end = axis.frameAt(x + TextFit.width(word, Fonts.SMALL) + 6);
                    Frames received = strand().steps().getOrDefault(Event.Sync.Op.RECEIVE, strand().faulty());
                    if (x + TextFit.width(word, Fonts.SMALL) < axis.right()
                            && received.countIn(frame + 1, end)
                                            + strand().faulty().countIn(frame + 1, end)
                                    <= 0) {
                        lane.pen().text(word, Fonts.SMALL, lane.palette().bad(), x, y);
                    }
                });
    }

    @Override
    public void paintLabel(Lane lane, Cursor cursor) {
        Labels.ground(lane, cursor, peer, 5);
        lane.label(story.survey().nameOf(peer), Fonts.STRONG, lane.palette().text(), lane.top() + 14);
        strand().steps()
                .keySet()
                .forEach(op ->
                        Labels.right(lane, Glyphs.nameOf(op), lane.palette().muted(), rowOf(lane, op)));
    }

    @Override
    public List<String> describe(FrameRange frames) {
        List<Hop> hops = story.within(strand().hops(), hop -> hop, frames);
        List<String> lines = new ArrayList<>(
                hops.stream().limit(DESCRIBED).map(this::describe).toList());
        if (hops.size() > DESCRIBED) {
            lines.add("and " + Words.count(hops.size() - (long) DESCRIBED, "more step"));
        }
        story.within(strand().deliveries(), Delivery::update, frames).stream()
                .filter(delivery -> delivery.outcome() != Outcome.DELIVERED)
                .limit(DESCRIBED)
                .forEach(delivery -> lines.add(ValueText.of(
                                delivery.update().logged().value()) + " to "
                        + delivery.to().name() + ": " + delivery.outcome().label()));
        return lines;
    }

    private String describe(Hop hop) {
        Event.Sync logged = hop.logged();
        return story.survey().nameOf(peer) + " " + Glyphs.nameOf(hop.op()) + " " + Json.brief(logged.value(), 40)
                + (logged.peer() == null ? "" : (hop.isArrival() ? " from " : " to ") + logged.peer())
                + (logged.batch().isPresent() ? ", batch " + logged.batch().getAsLong() : "")
                + (logged.full() ? ", full sync" : "")
                + (logged.bytes().isPresent()
                        ? ", " + Figures.bytes(logged.bytes().getAsLong())
                        : "")
                + (hop.isArrival() && !hop.origin().isArrival()
                        ? ", set at frame " + hop.origin().frame()
                        : "");
    }

    @Override
    public void activate(MatchState state, boolean onLabel) {
        state.focusPeer(peer);
    }

    @Override
    public Map<String, LongFunction<String>> columns() {
        Map<String, LongFunction<String>> columns = new LinkedHashMap<>();
        strand().steps()
                .keySet()
                .forEach(op -> columns.put(
                        story.survey().nameOf(peer) + " " + Glyphs.nameOf(op),
                        frame -> story.within(strand().hops(), hop -> hop, new FrameRange(frame, frame)).stream()
                                .filter(hop -> hop.op() == op)
                                .reduce((_, last) -> last)
                                .map(hop -> ValueText.whole(hop.logged().value()))
                                .orElse("")));
        return columns;
    }
}
