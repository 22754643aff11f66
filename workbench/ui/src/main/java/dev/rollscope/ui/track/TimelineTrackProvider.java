package dev.rollscope.ui.track;

import dev.rollscope.model.PluginApi;
import java.util.List;

/** Supplies the tracks below a timeline's overview and ruler. It is asked again whenever the timeline is arranged. */
@PluginApi
public interface TimelineTrackProvider {

    /** The tracks at the top, which do not scroll. */
    default List<TimelineTrack> fixed() {
        return List.of();
    }

    List<TimelineTrack> scrolling();
}
