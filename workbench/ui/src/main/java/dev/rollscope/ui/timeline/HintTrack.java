package dev.rollscope.ui.timeline;

import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.Fonts;
import java.util.List;

/** Stands where a track would be, and says how to get it. */
public record HintTrack(String title, String text) implements Track {

    @Override
    public double minHeight() {
        return 26;
    }

    @Override
    public void paint(Lane lane) {
        lane.note(text, lane.top() + 14);
    }

    @Override
    public void paintLabel(Lane lane, Cursor cursor) {
        lane.label(title, Fonts.TEXT, lane.palette().muted(), lane.top() + 14);
    }

    @Override
    public List<String> describe(FrameRange frames) {
        return List.of();
    }
}
