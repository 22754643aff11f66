package dev.rollscope.ui.track;

import dev.rollscope.model.FrameRange;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/** One band of the timeline. */
public interface TimelineTrack {

    double minHeight();

    /** How far it grows when there is room to spare. */
    default double maxHeight() {
        return minHeight();
    }

    /** Paints the part along the axis, which does not depend on the cursor. */
    void paint(TrackLane lane);

    /** Paints the label, which may. */
    void paintLabel(TrackLane lane, Cursor cursor);

    /** The numbers under the pointer, a line each. */
    List<String> describe(FrameRange frames);

    /** The track was clicked, on its label or along the axis. */
    default void clicked(MatchState state, boolean onLabel) {}

    /** It was clicked on or beside these frames, and may move the cursor to the one that stands out. */
    default void clickedNear(MatchState state, FrameRange near) {}

    /** The track's part of a table of the timeline: for each heading, the cell of a frame. */
    default Map<String, LongFunction<String>> csvColumns() {
        return Map.of();
    }
}
