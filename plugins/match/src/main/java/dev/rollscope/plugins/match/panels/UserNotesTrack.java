package dev.rollscope.plugins.match.panels;

import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.FrameRangeNote;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.track.FrameAxis;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackLane;
import java.util.Comparator;
import java.util.List;

/** The notes, each from its first frame on. */
record UserNotesTrack(List<FrameRangeNote> notes) implements TimelineTrack {
    @Override
    public double minHeight() {
        return 22;
    }

    @Override
    public void paint(TrackLane lane) {
        FrameAxis axis = lane.axis();
        List<FrameRangeNote> shown = touching(axis.view().frames());
        for (int index = 0; index < shown.size(); index++) {
            FrameRangeNote note = shown.get(index);
            double left = axis.clampedX(note.frames().first());
            double width = Math.max(2, axis.clampedX(note.frames().last() + 1) - left);
            double next = index + 1 < shown.size()
                    ? axis.x(shown.get(index + 1).frames().first())
                    : axis.right();
            lane.pen().fill(lane.palette().tint(lane.palette().accent(), 0.25), left, lane.top() + 3, width, 17);
            lane.pen().fill(lane.palette().accent(), left, lane.top() + 3, 2, 17);
            if (next - left > 30) {
                String text = TextFitter.elideEnd(note.text(), UiFonts.SMALL, next - left - 10);
                lane.pen().text(text, UiFonts.SMALL, lane.palette().text(), left + 6, lane.top() + 11);
            }
        }
    }

    private List<FrameRangeNote> touching(FrameRange frames) {
        return notes.stream()
                .filter(note -> note.overlaps(frames))
                .sorted(Comparator.comparingLong(note -> note.frames().first()))
                .toList();
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.label("Notes", UiFonts.TEXT, lane.palette().muted(), lane.top() + 11);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        return touching(frames).stream().map(FrameRangeNote::text).toList();
    }
}
