package dev.rollscope.ui.timeline;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.timeline.debug.PeerRollbackTrack;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** The cursor, the ranges and the tooltip. They are nodes above the canvas, so that moving them repaints no track. */
final class TimelineOverlay extends Pane {
    private final Region window = region("overview-window");
    private final Region overviewCursor = region("cursor-line");
    private final Region range = region("selected-range");
    private final Region rollback = region("current-rollback");
    private final Region line = region("cursor-line");
    private final Region underFlag = region("under-flag");
    private final Label flag = BasicWidgetFactory.label("", "cursor-flag");
    private final Label hover = BasicWidgetFactory.label("", "hover-text");

    TimelineOverlay() {
        setMouseTransparent(true);
        setManaged(false);
        flag.setManaged(false);
        hover.setManaged(false);
        hover.setVisible(false);
        getChildren().addAll(window, overviewCursor, range, rollback, underFlag, line, flag, hover);
    }

    private static Region region(String styleClass) {
        Region region = BasicWidgetFactory.styled(new Region(), styleClass);
        region.setManaged(false);
        return region;
    }

    void place(MatchState state, TrackLayout layout, FrameAxis axis, double height) {
        Cursor cursor = state.cursor().get();
        TrackLayout.Band overview = layout.overview();
        FrameAxis whole = new MatchOverviewTrack(cursor.document()).axis(axis);
        span(window, whole, Optional.of(axis.view().frames()), overview.top() + 4, overview.height() - 4);
        overviewCursor.resizeRelocate(
                Math.floor(whole.middle(cursor.frame())), overview.top() + 5, 1, overview.height() - 6);
        span(range, axis, state.range().get(), overview.bottom() + 2, height - overview.bottom() - 2);
        placeRollback(cursor, layout, axis, height);
        double x = Math.floor(axis.middle(cursor.frame()));
        boolean inView = x >= axis.left() && x < axis.right();
        line.setVisible(inView);
        flag.setVisible(inView);
        line.resizeRelocate(x, overview.bottom() + 4, 1, height - overview.bottom() - 4);
        flag.setText(Long.toString(cursor.frame()));
        double width = Math.ceil(TextFitter.width(flag.getText(), UiFonts.STRONG)) + 14;
        flag.resizeRelocate(
                Math.floor(Math.min(x - width / 2, axis.right() - width + 6)), overview.bottom() + 3, width, 17);
        hideRulerNumber(axis, inView);
    }

    /** Hides a ruler number that the cursor's flag partly covers, since the rest would look like part of the flag's. */
    private void hideRulerNumber(FrameAxis axis, boolean flagShown) {
        underFlag.setVisible(false);
        axis.ticks().forEach(tick -> {
            double left = axis.middle(tick) + 2;
            double width = TextFitter.width(Long.toString(tick), UiFonts.SMALL) + 4;
            if (flagShown && left < flag.getLayoutX() + flag.getWidth() && left + width > flag.getLayoutX()) {
                underFlag.resizeRelocate(left, flag.getLayoutY() + 2, width, 13);
                underFlag.setVisible(true);
            }
        });
    }

    private void placeRollback(Cursor cursor, TrackLayout layout, FrameAxis axis, double height) {
        Optional<FrameRange> frames = cursor.pass().stream()
                .boxed()
                .flatMap(pass -> cursor.peer().rollbacks().during(pass).stream())
                .map(Rollback::frames)
                .findFirst();
        for (TrackLayout.Band band : layout.scrolling()) {
            if (band.track() instanceof PeerRollbackTrack peer && peer.index() == cursor.peerIndex()) {
                double top = Math.max(layout.fixedBottom(), band.top()) + 1;
                span(rollback, axis, frames, top, Math.min(height, band.bottom()) - top);
            }
        }
    }

    private static void span(Region region, FrameAxis axis, Optional<FrameRange> frames, double top, double height) {
        FrameRange inView = axis.view().frames();
        region.setVisible(height > 0 && frames.filter(inView::overlaps).isPresent());
        frames.ifPresent(shown -> {
            double left = Math.floor(axis.clampedX(shown.first()));
            region.resizeRelocate(left, top, Math.max(3, Math.floor(axis.clampedX(shown.last() + 1)) - left), height);
        });
    }

    void showHover(String text, MouseEvent at, Region within) {
        BasicWidgetFactory.showBeside(hover, text, at.getX(), at.getY(), within.getWidth(), within.getHeight());
    }

    void hideHover() {
        hover.setVisible(false);
    }
}
