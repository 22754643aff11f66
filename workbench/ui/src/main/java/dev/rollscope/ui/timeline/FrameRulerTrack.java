package dev.rollscope.ui.timeline;

import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.FrameRangeNote;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Frame numbers, with the bookmarks and the notes. */
record FrameRulerTrack(Set<Long> bookmarks, List<FrameRangeNote> notes) implements TimelineTrack {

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
