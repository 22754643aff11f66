package dev.rollscope.ui.timeline;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.CanvasPane;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.FrameRangeNote;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.timeline.debug.AttributeTraceTrack;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TimelineTrackProvider;
import dev.rollscope.ui.track.TrackLane;
import dev.rollscope.ui.widget.PanelCard;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.event.Event;
import javafx.event.EventType;
import javafx.geometry.Bounds;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Region;

/** Shows tracks along a match's frames, below an overview and a ruler. Moving the cursor repaints only the labels. */
@PluginApi
public final class TimelinePane extends Region {
    /** Fired when a Shift+drag ends. */
    public static final EventType<Event> RANGE_SELECTED = new EventType<>("RANGE_SELECTED");

    private static final double RIGHT_MARGIN = 12;

    private final View.Context context;
    private final MatchState state;
    private final TimelineTrackProvider source;
    private final CanvasPane overview;
    private final CanvasPane plots;
    private final CanvasPane labels;
    private final TimelineOverlay overlay = new TimelineOverlay();
    private final ScrollBar scrollBar = new ScrollBar();
    private TrackLayout layout;

    public TimelinePane(View.Context context, TimelineTrackProvider source) {
        this.source = source;
        this.context = context;
        state = context.state();
        layout = layOut(0, 0);
        overview = new CanvasPane(
                context.palette(), pen -> layout.overview().track().paint(lane(pen, layout.overview())));
        plots = new CanvasPane(context.palette(), pen -> paintBands(pen, TimelinePane::paintZoomed));
        labels = new CanvasPane(context.palette(), pen -> paintBands(pen, this::paintLabel));
        scrollBar.setOrientation(Orientation.VERTICAL);
        getChildren().addAll(plots, overview, labels, overlay, scrollBar);
        getChildren().forEach(child -> child.setManaged(false));
        setId("timeline-tracks");
        setMinSize(0, 0);
        setPrefSize(600, 300);
        Stream.<Observable>of(
                        state.document(),
                        state.spread().result(),
                        state.bookmarks(),
                        state.notes(),
                        state.traces().shown(),
                        state.traces().plots(),
                        scrollBar.valueProperty(),
                        layoutBoundsProperty())
                .forEach(trigger -> trigger.subscribe(this::arrange));
        state.traces().shown().subscribe(this::revealNewestTrace);
        state.viewport().subscribe(_ -> {
            plots.repaint();
            placeMarkers();
        });
        state.cursor().subscribe(_ -> {
            labels.repaint();
            placeMarkers();
        });
        state.range().subscribe(_ -> placeMarkers());
        new TimelineMouseHandler(this, state, overlay).install();
    }

    /** Puts this timeline in a card, with a header and the PNG and CSV exports. */
    public PanelCard inCard(String title, Node legend, Node... tools) {
        return TimelineContainerFactory.around(this, context, title, legend, tools);
    }

    private TrackLayout layOut(double height, double scroll) {
        List<TimelineTrack> fixed = new ArrayList<>(source.fixed());
        fixed.addFirst(new FrameRulerTrack(state.bookmarks(), state.notes()));
        fixed.addFirst(new MatchOverviewTrack(state.document().get()));
        return TrackLayout.of(fixed, source.scrolling(), height, scroll);
    }

    /** The overview has a canvas of its own, since it does not change with the zoom. */
    private static void paintZoomed(TimelineTrack track, TrackLane lane) {
        if (!(track instanceof MatchOverviewTrack)) {
            track.paint(lane);
        }
    }

    private void paintLabel(TimelineTrack track, TrackLane lane) {
        track.paintLabel(lane, state.cursor().get());
    }

    FrameAxis axis() {
        double left = Math.floor(Math.clamp(getWidth() * 0.16, 120, 230));
        return new FrameAxis(state.viewport().get(), left, Math.max(left + 10, Math.floor(getWidth() - RIGHT_MARGIN)));
    }

    TrackLayout trackLayout() {
        return layout;
    }

    public void scrollBy(double pixels) {
        scrollBar.setValue(Math.clamp(scrollBar.getValue() + pixels, 0, layout.overflow()));
    }

    /** Asks for the tracks again, and repaints. */
    public void arrange() {
        Bounds bounds = getLayoutBounds();
        layout = layOut(bounds.getHeight(), scrollBar.getValue());
        double shown = Math.max(1, bounds.getHeight() - layout.fixedBottom());
        scrollBar.setVisible(layout.overflow() > 0);
        scrollBar.setMax(layout.overflow());
        scrollBar.setVisibleAmount(layout.overflow() * shown / (shown + layout.overflow()));
        scrollBar.resizeRelocate(bounds.getWidth() - 10, layout.fixedBottom(), 8, shown);
        plots.resize(bounds.getWidth(), bounds.getHeight());
        overview.resize(bounds.getWidth(), layout.overview().bottom());
        labels.resize(axis().left(), bounds.getHeight());
        Stream.of(overview, plots, labels).forEach(CanvasPane::repaint);
        placeMarkers();
    }

    private void revealNewestTrace() {
        layout.scrolling().stream()
                .filter(band -> band.track() instanceof AttributeTraceTrack)
                .reduce((_, last) -> last)
                .ifPresent(band -> scrollBy(
                        Math.min(band.top() - layout.fixedBottom(), Math.max(0, band.bottom() - getHeight()))));
    }

    /** Scrolls the first such track to the top, or as near as it goes. */
    public void scrollTo(Predicate<TimelineTrack> wanted) {
        layout.scrolling().stream()
                .filter(band -> wanted.test(band.track()))
                .findFirst()
                .ifPresent(band -> scrollBy(band.top() - layout.fixedBottom()));
    }

    /** The tooltip lines of all tracks but the overview, for one frame. */
    public List<String> describe(long frame) {
        return layout.bands().stream()
                .skip(1)
                .flatMap(band -> band.track().describe(new FrameRange(frame, frame)).stream())
                .toList();
    }

    private void placeMarkers() {
        overlay.place(state, layout, axis(), getHeight());
    }

    private TrackLane lane(CanvasPen pen, TrackLayout.Band band) {
        return new TrackLane(pen, axis(), band.top(), band.height());
    }

    private void paintBands(CanvasPen pen, BiConsumer<TimelineTrack, TrackLane> painter) {
        for (TrackLayout.Band band : layout.scrolling()) {
            if (band.bottom() > layout.fixedBottom() && band.top() < pen.height()) {
                painter.accept(band.track(), lane(pen, band));
                pen.fill(pen.palette().line(), 0, band.top(), pen.width(), 1);
            }
        }
        // Erase what has scrolled under the fixed tracks. That is faster than clipping.
        pen.graphics().clearRect(0, 0, pen.width(), layout.fixedBottom());
        pen.fill(pen.palette().line(), 0, layout.fixedBottom(), pen.width(), 1);
        layout.fixed().forEach(band -> painter.accept(band.track(), lane(pen, band)));
    }

    /** Frame numbers, with the bookmarks and the notes. */
    private record FrameRulerTrack(Set<Long> bookmarks, List<FrameRangeNote> notes) implements TimelineTrack {

        @Override
        public double minHeight() {
            return 22;
        }

        @Override
        public void paint(TrackLane lane) {
            FrameAxis axis = lane.axis();
            axis.ticks().forEach(tick -> {
                String number = Long.toString(tick);
                double x = axis.middle(tick);
                lane.pen().fill(lane.palette().line(), x, lane.top() + 6, 1, lane.height() - 6);
                if (x + 4 + TextFitter.width(number, UiFonts.SMALL) < axis.right()) {
                    lane.pen().text(number, UiFonts.SMALL, lane.palette().muted(), x + 4, lane.top() + 12);
                }
            });
            for (FrameRangeNote note : notes) {
                double left = axis.clampedX(note.frames().first());
                double width = Math.max(3, axis.clampedX(note.frames().last() + 1) - left);
                if (note.overlaps(axis.view().frames())) {
                    lane.pen().fill(lane.palette().accent(), left, lane.bottom() - 3, width, 3);
                }
            }
            for (long frame : bookmarks) {
                if (axis.view().frames().contains(frame)) {
                    lane.pen().triangle(lane.palette().accent(), axis.middle(frame), lane.bottom(), Math.PI / 2, 10);
                }
            }
        }

        @Override
        public void paintLabel(TrackLane lane, Cursor cursor) {}

        @Override
        public List<String> describe(FrameRange frames) {
            return Stream.concat(
                            bookmarks.stream().filter(frames::contains).map(frame -> "bookmark at " + frame),
                            notes.stream().filter(note -> note.overlaps(frames)).map(FrameRangeNote::text))
                    .toList();
        }
    }
}
