package dev.rollscope.match.view;

import dev.rollscope.match.story.Fate;
import dev.rollscope.match.story.Incident;
import dev.rollscope.match.story.Listing;
import dev.rollscope.match.story.Moment;
import dev.rollscope.match.story.Names;
import dev.rollscope.match.story.Story;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.timeline.Axis;
import dev.rollscope.ui.timeline.Lane;
import dev.rollscope.ui.timeline.Track;
import dev.rollscope.ui.widget.Pen;
import dev.rollscope.ui.widget.TextFit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** One player's events: those that stood in the upper row, and the cancelled ones struck through in the lower. */
final class EventTrack implements Track {
    /** Events closer than this many pixels are drawn as one. */
    private static final double PITCH = 3;

    private static final double ROOM_FOR_MARK = 8;
    private static final double REACH = 7;
    private static final int MOST_DESCRIBED = 6;

    private final Screening screening;
    private final Listing.Row row;
    private final Consumer<EventTrack> onPress;
    private @Nullable Lane painted;

    EventTrack(Screening screening, Listing.Row row, Consumer<EventTrack> onPress) {
        this.screening = screening;
        this.row = row;
        this.onPress = onPress;
    }

    @Override
    public double minHeight() {
        return row.cancelled().isEmpty() ? 20 : 27;
    }

    @Override
    public double maxHeight() {
        return 64;
    }

    private double rowY(Lane lane, boolean cancelled) {
        return Math.rint(lane.top() + lane.height() * (row.cancelled().isEmpty() ? 0.52 : cancelled ? 0.73 : 0.3));
    }

    private Color color(Palette palette) {
        return row.player().map(screening::colorOf).map(palette::peer).orElse(palette.muted());
    }

    @Override
    public void paint(Lane lane) {
        painted = lane;
        lane.grid();
        paintRow(lane, row.others(), rowY(lane, false));
        paintRow(lane, row.cancelled(), rowY(lane, true));
        if (screening.incident().get().orElse(null) instanceof Moment picked
                && holds(picked)
                && lane.axis().view().frames().contains(picked.frame())) {
            double y = rowY(lane, picked.fate() == Fate.CANCELLED);
            lane.pen().outline(lane.palette().text(), lane.axis().middle(picked.frame()) - 6, y - 6, 13, 13);
        }
    }

    private void paintRow(Lane lane, List<Moment> moments, double y) {
        Axis axis = lane.axis();
        FrameRange inView = axis.view().frames();
        List<Moment> rest = Story.between(moments, inView.first(), inView.last());
        double previousX = Double.NEGATIVE_INFINITY;
        while (!rest.isEmpty()) {
            Moment moment = rest.getFirst();
            double x = Math.clamp(axis.middle(moment.frame()), axis.left(), axis.right());
            int before = rest.size();
            rest = Story.between(rest, Math.max(moment.frame(), axis.frameAt(x + PITCH)) + 1, inView.last());
            double room =
                    (rest.isEmpty() ? axis.right() : axis.middle(rest.getFirst().frame())) - x;
            if (Math.min(room, x - previousX) < ROOM_FOR_MARK && moment.fate() != Fate.CANCELLED) {
                lane.pen().fill(color(lane.palette()), x, y - 4, 1, 8);
            } else {
                paintMark(lane.pen(), moment.fate(), color(lane.palette()), x, y);
            }
            int more = before - rest.size() - 1;
            paintTitle(lane.pen(), moment, more == 0 ? "" : " +" + more, x + 9, y, room - 16);
            previousX = x;
        }
    }

    private void paintTitle(Pen pen, Moment moment, String suffix, double x, double y, double room) {
        String title = moment.what().titleInLane(screening.names().get());
        if (room > 10 && TextFit.width(title + suffix, Fonts.SMALL) <= room) {
            boolean cancelled = moment.fate() == Fate.CANCELLED;
            Color color = cancelled ? pen.palette().bad() : pen.palette().muted();
            pen.text(title + suffix, Fonts.SMALL, color, x, y);
            if (cancelled) {
                pen.fill(color, x - 1, y, TextFit.width(title, Fonts.SMALL) + 2, 1);
            }
        }
    }

    private static void paintMark(Pen pen, Fate fate, Color color, double x, double y) {
        GraphicsContext graphics = pen.graphics();
        double middle = Math.rint(x) + 0.5;
        graphics.setFill(color);
        graphics.setLineWidth(1.4);
        switch (fate) {
            case HAPPENED -> graphics.fillOval(middle - 3.5, y - 3, 7, 7);
            case LATE -> pen.pointer(color, middle + 4, y + 0.5, 0, 9);
            case CANCELLED -> {
                graphics.setStroke(pen.palette().bad());
                graphics.strokeOval(middle - 3.5, y - 3, 7, 7);
                graphics.strokeLine(middle - 4.5, y + 5, middle + 4.5, y - 4);
            }
            case MOVED, CHANGED, UNCONFIRMED -> {
                graphics.setStroke(color);
                graphics.strokeOval(middle - 3, y - 2.5, 6, 6);
            }
        }
    }

    static Map<String, DoubleConsumer> legend(Pen pen) {
        Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
        for (Fate fate : List.of(Fate.HAPPENED, Fate.CANCELLED, Fate.LATE, Fate.MOVED)) {
            keys.put(
                    fate == Fate.MOVED ? "moved, changed or unconfirmed" : fate.label(),
                    x -> paintMark(pen, fate, pen.palette().muted(), x + 5, 10));
        }
        return keys;
    }

    @Override
    public void paintLabel(Lane lane, Cursor cursor) {
        lane.pen().fill(color(lane.palette()), 5, lane.top() + 5, 3, lane.height() - 9);
        lane.label(title(), Fonts.STRONG, lane.palette().text(), lane.top() + lane.height() / 2);
    }

    private String title() {
        return row.player().map(screening.names().get()::ofPlayer).orElse("Others");
    }

    boolean holds(Incident incident) {
        return incident instanceof Moment moment && moment.what().player().equals(row.player());
    }

    /** The event nearest to a click, if one is within reach. */
    Optional<Moment> momentAt(double x, double y) {
        Lane lane = painted;
        if (lane == null) {
            return Optional.empty();
        }
        Axis axis = lane.axis();
        return within(new FrameRange(axis.frameAt(x - REACH), axis.frameAt(x + REACH)))
                .min(Comparator.comparingDouble(moment ->
                        Math.hypot(axis.middle(moment.frame()) - x, rowY(lane, moment.fate() == Fate.CANCELLED) - y)));
    }

    private Stream<Moment> within(FrameRange frames) {
        return Stream.of(row.cancelled(), row.others())
                .flatMap(moments -> Story.between(moments, frames.first(), frames.last()).stream());
    }

    @Override
    public List<String> describe(FrameRange frames) {
        Names names = screening.names().get();
        return within(frames)
                .limit(MOST_DESCRIBED)
                .map(moment -> describe(moment, names))
                .toList();
    }

    private static String describe(Moment moment, Names names) {
        return moment.what().title() + " · " + moment.what().parties(names) + " · "
                + moment.fate().label();
    }

    @Override
    public void activate(MatchState state, boolean onLabel) {
        if (!onLabel) {
            onPress.accept(this);
        }
    }

    @Override
    public Map<String, LongFunction<String>> columns() {
        Names names = screening.names().get();
        return Map.of(
                title(),
                frame -> within(new FrameRange(frame, frame))
                        .map(moment -> describe(moment, names))
                        .collect(Collectors.joining("; ")));
    }
}
