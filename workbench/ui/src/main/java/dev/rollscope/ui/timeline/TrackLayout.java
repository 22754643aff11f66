package dev.rollscope.ui.timeline;

import dev.rollscope.ui.track.TimelineTrack;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where each track goes. The first {@code fixedCount} stay put, and the rest scroll beneath them.
 *
 * @param overflow how many pixels do not fit, and so how far the tracks can scroll
 */
record TrackLayout(List<Band> bands, int fixedCount, double overflow) {

    record Band(TimelineTrack track, double top, double height) {
        double bottom() {
            return top + height;
        }
    }

    /** All tracks grow by the same share of what they may grow, until they fill the height. */
    static TrackLayout of(List<TimelineTrack> fixed, List<TimelineTrack> scrolling, double height, double scroll) {
        List<TimelineTrack> tracks =
                Stream.concat(fixed.stream(), scrolling.stream()).toList();
        int fixedCount = fixed.size();
        double least = tracks.stream().mapToDouble(TimelineTrack::minHeight).sum();
        double most = tracks.stream().mapToDouble(TimelineTrack::maxHeight).sum();
        double growth = Math.clamp((height - 2 - least) / (most - least), 0, 1);
        double overflow = Math.max(0, least - height);
        List<Band> bands = new ArrayList<>();
        double top = 0;
        for (TimelineTrack track : tracks) {
            top += bands.size() == fixedCount ? 2 - Math.floor(Math.min(scroll, overflow)) : 0;
            bands.add(new Band(
                    track, top, Math.floor(track.minHeight() + growth * (track.maxHeight() - track.minHeight()))));
            top = bands.getLast().bottom();
        }
        return new TrackLayout(bands, fixedCount, overflow);
    }

    Band overview() {
        return bands.getFirst();
    }

    List<Band> fixed() {
        return bands.subList(0, fixedCount);
    }

    /** Where the scrolling part starts. */
    double fixedBottom() {
        return fixed().getLast().bottom() + 2;
    }

    List<Band> scrolling() {
        return bands.subList(fixedCount, bands.size());
    }

    Optional<TimelineTrack> trackAt(double y) {
        List<Band> visible = y < fixedBottom() ? fixed() : scrolling();
        return visible.stream()
                .filter(band -> y >= band.top && y < band.bottom())
                .map(Band::track)
                .findFirst();
    }
}
