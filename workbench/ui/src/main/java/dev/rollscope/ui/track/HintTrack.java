package dev.rollscope.ui.track;

import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.UiFonts;
import java.util.List;

/** Stands where a track would be, and says how to get it. */
public record HintTrack(String title, String text) implements TimelineTrack {

    @Override
    public double minHeight() {
        return 26;
    }

    @Override
    public void paint(TrackLane lane) {
        lane.note(text, lane.top() + 14);
    }

    @Override
    public void paintLabel(TrackLane lane, Cursor cursor) {
        lane.label(title, UiFonts.TEXT, lane.palette().muted(), lane.top() + 14);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        return List.of();
    }
}
