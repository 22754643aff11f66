package dev.rollscope.ui.track;

import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.theme.UiFonts;

/** Takes the place of a track that has no data, and says how to get it. */
@PluginApi
public record NoDataPlaceholderTrack(String title, String text) implements TimelineTrack {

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
}
