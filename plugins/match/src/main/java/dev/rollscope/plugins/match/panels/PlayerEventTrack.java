package dev.rollscope.plugins.match.panels;

import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.events.EventRollbackOutcome;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.scan.FilteredEventList;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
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

/** One player's events, with the cancelled ones struck through in a second row. */
final class PlayerEventTrack implements TimelineTrack {
    /** Events closer than this many pixels are drawn as one. */
    private static final double PITCH = 3;

    private static final double ROOM_FOR_MARK = 8;
    private static final double REACH = 7;
    private static final int MAX_DESCRIBED = 6;

    private final MatchViewModel model;
    private final FilteredEventList.PlayerLane playerLane;
    private final Consumer<PlayerEventTrack> onPress;
    private @Nullable TrackLane painted;

    PlayerEventTrack(
            MatchViewModel model, FilteredEventList.PlayerLane playerLane, Consumer<PlayerEventTrack> onPress) {
        this.model = model;
        this.playerLane = playerLane;
        this.onPress = onPress;
    }

    @Override
    public double minHeight() {
        return playerLane.cancelled().isEmpty() ? 20 : 27;
    }

    @Override
    public double maxHeight() {
        return 64;
    }

    private double rowY(TrackLane lane, boolean cancelled) {
        return Math.rint(
                lane.top() + lane.height() * (playerLane.cancelled().isEmpty() ? 0.52 : cancelled ? 0.73 : 0.3));
    }

    private Color color(ColorPalette palette) {
        return playerLane.player().map(model::colorOf).map(palette::peer).orElse(palette.muted());
    }

    @Override
    public void paint(TrackLane lane) {
        painted = lane;
        lane.grid();
        paintRow(lane, playerLane.others(), rowY(lane, false));
        paintRow(lane, playerLane.cancelled(), rowY(lane, true));
        if (model.selection().get().orElse(null) instanceof TrackedGameEvent selected
                && holds(selected)
                && lane.axis().view().frames().contains(selected.frame())) {
            double y = rowY(lane, selected.isCancelled());
            lane.pen().outline(lane.palette().text(), lane.axis().middle(selected.frame()) - 6, y - 6, 13, 13);
        }
    }

    private void paintRow(TrackLane lane, List<TrackedGameEvent> events, double y) {
        FrameAxis axis = lane.axis();
        FrameRange inView = axis.view().frames();
        List<TrackedGameEvent> rest = TrackedGameEvent.between(events, inView.first(), inView.last());
        double previousX = Double.NEGATIVE_INFINITY;
        while (!rest.isEmpty()) {
            TrackedGameEvent tracked = rest.getFirst();
            double x = Math.clamp(axis.middle(tracked.frame()), axis.left(), axis.right());
            int before = rest.size();
            rest = TrackedGameEvent.between(
                    rest, Math.max(tracked.frame(), axis.frameAt(x + PITCH)) + 1, inView.last());
            double room =
                    (rest.isEmpty() ? axis.right() : axis.middle(rest.getFirst().frame())) - x;
            if (Math.min(room, x - previousX) < ROOM_FOR_MARK && !tracked.isCancelled()) {
                lane.pen().fill(color(lane.palette()), x, y - 4, 1, 8);
            } else {
                paintMark(lane.pen(), tracked.outcome(), color(lane.palette()), x, y);
            }
            int more = before - rest.size() - 1;
            paintTitle(lane.pen(), tracked, more == 0 ? "" : " +" + more, x + 9, y, room - 16);
            previousX = x;
        }
    }

    private void paintTitle(CanvasPen pen, TrackedGameEvent tracked, String suffix, double x, double y, double room) {
        String title = tracked.event().titleInLane(model.names().get());
        if (room > 10 && TextFitter.width(title + suffix, UiFonts.SMALL) <= room) {
            boolean cancelled = tracked.isCancelled();
            Color color = cancelled ? pen.palette().bad() : pen.palette().muted();
            pen.text(title + suffix, UiFonts.SMALL, color, x, y);
            if (cancelled) {
                pen.fill(color, x - 1, y, TextFitter.width(title, UiFonts.SMALL) + 2, 1);
            }
        }
    }

    private static void paintMark(CanvasPen pen, EventRollbackOutcome outcome, Color color, double x, double y) {
        GraphicsContext graphics = pen.graphics();
        double middle = Math.rint(x) + 0.5;
        graphics.setFill(color);
        graphics.setLineWidth(1.4);
        switch (outcome) {
            case HAPPENED -> graphics.fillOval(middle - 3.5, y - 3, 7, 7);
            case LATE -> pen.triangle(color, middle + 4, y + 0.5, 0, 9);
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

    static Map<String, DoubleConsumer> legend(CanvasPen pen) {
        Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
        for (EventRollbackOutcome outcome : List.of(
                EventRollbackOutcome.HAPPENED,
                EventRollbackOutcome.CANCELLED,
                EventRollbackOutcome.LATE,
                EventRollbackOutcome.MOVED)) {
            keys.put(
                    outcome == EventRollbackOutcome.MOVED ? "moved, changed or unconfirmed" : outcome.label(),
                    x -> paintMark(pen, outcome, pen.palette().muted(), x + 5, 10));
        }
        return keys;
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.pen().fill(color(lane.palette()), 5, lane.top() + 5, 3, lane.height() - 9);
        lane.label(title(), UiFonts.STRONG, lane.palette().text(), lane.top() + lane.height() / 2);
    }

    private String title() {
        return playerLane.player().map(model.names().get()::ofPlayer).orElse("Others");
    }

    boolean holds(EventOrCorrection incident) {
        return incident instanceof TrackedGameEvent tracked
                && tracked.event().player().equals(playerLane.player());
    }

    /** The event nearest to a click, if one is within reach. */
    Optional<TrackedGameEvent> eventAt(double x, double y) {
        TrackLane lane = painted;
        if (lane == null) {
            return Optional.empty();
        }
        FrameAxis axis = lane.axis();
        return within(new FrameRange(axis.frameAt(x - REACH), axis.frameAt(x + REACH)))
                .min(Comparator.comparingDouble(tracked ->
                        Math.hypot(axis.middle(tracked.frame()) - x, rowY(lane, tracked.isCancelled()) - y)));
    }

    private Stream<TrackedGameEvent> within(FrameRange frames) {
        return Stream.of(playerLane.cancelled(), playerLane.others())
                .flatMap(events -> TrackedGameEvent.between(events, frames.first(), frames.last()).stream());
    }

    @Override
    public List<String> describe(FrameRange frames) {
        return describeAll(frames, model.names().get()).limit(MAX_DESCRIBED).toList();
    }

    private Stream<String> describeAll(FrameRange frames, EntityDisplayNames names) {
        return within(frames)
                .map(each -> each.event().title() + " · " + each.event().participants(names) + " · "
                        + each.outcome().label());
    }

    @Override
    public void clicked(MatchState state, boolean onLabel) {
        if (!onLabel) {
            onPress.accept(this);
        }
    }

    @Override
    public Map<String, LongFunction<String>> csvColumns() {
        EntityDisplayNames names = model.names().get();
        return Map.of(
                title(),
                frame -> describeAll(new FrameRange(frame, frame), names).collect(Collectors.joining("; ")));
    }
}
