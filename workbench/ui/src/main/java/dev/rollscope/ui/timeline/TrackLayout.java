package dev.rollscope.ui.timeline;

import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Which tracks there are and where. The first few stay put; the rest scroll beneath them. */
record TrackLayout(List<Band> bands, int fixedCount, double overflow) {

    record Band(TimelineTrack track, double top, double height) {
        double bottom() {
            return top + height;
        }
    }

    static TrackLayout of(MatchState state, TrackSource source, double height, double scroll) {
        List<TimelineTrack> tracks = new ArrayList<>(List.of(
                new MatchOverviewTrack(state.document().get()), new FrameRulerTrack(state.bookmarks(), state.notes())));
        tracks.addAll(source.fixed());
        int fixedCount = tracks.size();
        tracks.addAll(source.scrolling());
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

    Optional<Band> at(double y) {
        return (y < fixedBottom() ? fixed() : scrolling())
                .stream().filter(band -> y >= band.top && y < band.bottom()).findFirst();
    }
}
