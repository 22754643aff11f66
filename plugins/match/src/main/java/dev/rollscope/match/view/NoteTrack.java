package dev.rollscope.match.view;

import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.Note;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.timeline.Axis;
import dev.rollscope.ui.timeline.Lane;
import dev.rollscope.ui.timeline.Track;
import dev.rollscope.ui.widget.TextFit;
import java.util.Comparator;
import java.util.List;

/** The notes, each from its first frame on. */
record NoteTrack(List<Note> notes) implements Track {
    @Override
    public double minHeight() {
        return 22;
    }

    @Override
    public void paint(Lane lane) {
        Axis axis = lane.axis();
        List<Note> shown = touching(axis.view().frames());
        for (int index = 0; index < shown.size(); index++) {
            Note note = shown.get(index);
            double left = axis.clampedX(note.frames().first());
            double width = Math.max(2, axis.clampedX(note.frames().last() + 1) - left);
            double next = index + 1 < shown.size()
                    ? axis.x(shown.get(index + 1).frames().first())
                    : axis.right();
            lane.pen().fill(lane.palette().tint(lane.palette().accent(), 0.25), left, lane.top() + 3, width, 17);
            lane.pen().fill(lane.palette().accent(), left, lane.top() + 3, 2, 17);
            if (next - left > 30) {
                String text = TextFit.start(note.text(), Fonts.SMALL, next - left - 10);
                lane.pen().text(text, Fonts.SMALL, lane.palette().text(), left + 6, lane.top() + 11);
            }
        }
    }

    private List<Note> touching(FrameRange frames) {
        return notes.stream()
                .filter(note -> note.touches(frames))
                .sorted(Comparator.comparingLong(note -> note.frames().first()))
                .toList();
    }

    @Override
    public void paintLabel(Lane lane, Cursor cursor) {
        lane.label("Notes", Fonts.TEXT, lane.palette().muted(), lane.top() + 11);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        return touching(frames).stream().map(Note::text).toList();
    }
}
