package dev.rollscope.ui.timeline;

import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.FrameViewport;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.timeline.debug.AttributeTraceTrack;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TimelineTrack;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import javafx.event.Event;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;

/** Handles the mouse on a timeline: scrubbing, selecting a range, zooming, panning and tooltips. */
final class TimelineMouseHandler {
    private static final double ZOOM_PER_WHEEL_PIXEL = 1.006;
    private static final double REACH_PIXELS = 4;

    private enum Drag {
        NOTHING,
        SCRUB,
        OVERVIEW,
        RANGE
    }

    private final TimelinePane timeline;
    private final MatchState state;
    private final TimelineOverlay overlay;
    private Drag drag = Drag.NOTHING;
    private long rangeAnchor;

    TimelineMouseHandler(TimelinePane timeline, MatchState state, TimelineOverlay overlay) {
        this.timeline = timeline;
        this.state = state;
        this.overlay = overlay;
    }

    void install() {
        timeline.setOnMousePressed(this::press);
        timeline.setOnMouseDragged(this::drag);
        timeline.setOnMouseReleased(_ -> {
            if (drag == Drag.RANGE) {
                timeline.fireEvent(new Event(TimelinePane.RANGE_SELECTED));
            }
        });
        timeline.setOnMouseMoved(this::hover);
        timeline.setOnScroll(this::wheel);
        timeline.setOnZoom(event -> state.zoom(1 / event.getZoomFactor()));
        timeline.setOnMouseExited(_ -> {
            state.pointAt(OptionalDouble.empty());
            overlay.hideHover();
        });
        state.viewport().subscribe(_ -> overlay.hideHover());
        state.cursor().subscribe(_ -> overlay.hideHover());
    }

    private void press(MouseEvent event) {
        timeline.requestFocus();
        drag = Drag.NOTHING;
        if (event.getButton() != MouseButton.PRIMARY) {
            return;
        }
        boolean onLabel = event.getX() < timeline.axis().left();
        Optional<TimelineTrack> track = timeline.trackLayout().trackAt(event.getY());
        track.ifPresent(under -> under.clicked(state, onLabel));
        if (!onLabel) {
            boolean onOverview = track.orElse(null) instanceof MatchOverviewTrack;
            drag = onOverview ? Drag.OVERVIEW : event.isShiftDown() ? Drag.RANGE : Drag.SCRUB;
            rangeAnchor = timeline.axis().frameAt(event.getX());
            drag(event);
        }
        if (drag == Drag.SCRUB) {
            track.ifPresent(under -> under.clickedNear(state, near(event.getX())));
        }
    }

    /** The frames within a few pixels, because a spike one pixel wide is too hard to hit. */
    private FrameRange near(double x) {
        FrameAxis axis = timeline.axis();
        double reach = axis.pixelsPerFrame() > REACH_PIXELS ? 0 : REACH_PIXELS;
        return new FrameRange(axis.frameAt(x - reach), axis.framesAt(x + reach).last());
    }

    private void drag(MouseEvent event) {
        FrameAxis axis = timeline.axis();
        long frame = axis.frameAt(event.getX());
        switch (drag) {
            case SCRUB -> state.goTo(frame + (event.getX() > axis.right() ? 1 : event.getX() < axis.left() ? -1 : 0));
            case RANGE -> {
                overlay.hideHover();
                state.range()
                        .set(Optional.of(new FrameRange(Math.min(rangeAnchor, frame), Math.max(rangeAnchor, frame))));
            }
            case OVERVIEW -> {
                long target = new MatchOverviewTrack(state.document().get())
                        .axis(axis)
                        .frameAt(event.getX());
                state.show(FrameViewport.around(target, axis.view().length()));
                state.goTo(target);
            }
            case NOTHING -> {}
        }
    }

    private void hover(MouseEvent event) {
        FrameAxis zoomed = timeline.axis();
        boolean onAxis = event.getX() >= zoomed.left() && event.getX() < zoomed.right();
        state.pointAt(onAxis ? OptionalDouble.of(zoomed.position(event.getX())) : OptionalDouble.empty());
        overlay.hideHover();
        timeline.trackLayout().trackAt(event.getY()).ifPresent(track -> {
            List<String> lines = new ArrayList<>();
            if (onAxis) {
                FrameRange frames = (track instanceof MatchOverviewTrack overview ? overview.axis(zoomed) : zoomed)
                        .framesAt(event.getX());
                lines.add(MessagePhrases.frames(frames));
                lines.addAll(track.describe(frames));
            } else if (track instanceof AttributeTraceTrack trace) {
                lines.addAll(
                        List.of(trace.path().toString(), trace.pinned() ? "Click to remove it" : "Click to pin it"));
            }
            if (!lines.isEmpty()) {
                overlay.showHover(String.join("\n", lines), event, timeline);
            }
        });
    }

    /** Some systems turn Shift+wheel into a sideways scroll and some do not. */
    private void wheel(ScrollEvent event) {
        FrameAxis axis = timeline.axis();
        if (event.isShortcutDown()) {
            state.pointAt(OptionalDouble.of(axis.position(Math.clamp(event.getX(), axis.left(), axis.right()))));
            state.zoom(Math.pow(ZOOM_PER_WHEEL_PIXEL, -event.getDeltaY()));
        } else if (event.isShiftDown() || Math.abs(event.getDeltaX()) > Math.abs(event.getDeltaY())) {
            state.show(axis.view().panned(-2 * (event.getDeltaX() + event.getDeltaY()) / axis.pixelsPerFrame()));
        } else {
            timeline.scrollBy(-event.getDeltaY());
        }
        event.consume();
    }
}
