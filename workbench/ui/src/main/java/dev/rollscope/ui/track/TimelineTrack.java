package dev.rollscope.ui.track;

import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/**
 * One row of a timeline: a label on the left, and a chart along the frame axis.
 *
 * <p>All methods run on the JavaFX thread, often many times a second, so a track only shows data that was prepared
 * beforehand. To stay fast on a long match, paint with {@link FrameAxis#columns} or a {@link TrackLinePainter}, and show
 * the worst value where several frames share a pixel.
 */
@PluginApi
public interface TimelineTrack {
    /** In pixels. The timeline scrolls if its tracks do not fit at this height. */
    double minHeight();

    /** The height that the track may grow to when there is room. */
    default double maxHeight() {
        return minHeight();
    }

    /** Paints the chart. It is called after a zoom or a pan, but not when only the cursor moves. */
    void paint(TrackLane lane);

    /** Paints the label. It is called whenever the cursor moves, so it can show the value there. */
    void paintLabel(TrackLane lane, Cursor cursor);

    /** The lines of the tooltip for the frames under the pointer. */
    default List<String> describe(FrameRange frames) {
        return List.of();
    }

    /** Called on any click on the track. */
    default void clicked(MatchState state, boolean onLabel) {}

    /** Called after a click on the chart has moved the cursor. The track may move it on to a spike in these frames. */
    default void clickedNear(MatchState state, FrameRange near) {}

    /** The track's columns in the CSV export: each heading, and its cell for a frame. Cells are read off the JavaFX thread. */
    default Map<String, LongFunction<String>> csvColumns() {
        return Map.of();
    }
}
