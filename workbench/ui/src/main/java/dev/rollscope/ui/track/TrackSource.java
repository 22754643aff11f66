package dev.rollscope.ui.track;

import java.util.List;

/** What a timeline shows beneath its overview and ruler. It is asked again whenever the timeline is arranged. */
public interface TrackSource {

    /** The tracks that stay put. */
    default List<TimelineTrack> fixed() {
        return List.of();
    }

    List<TimelineTrack> scrolling();
}
