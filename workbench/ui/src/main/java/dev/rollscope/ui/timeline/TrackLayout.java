package dev.rollscope.ui.timeline;

import dev.rollscope.analysis.trace.Strip;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.state.Document;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.Traces;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Which tracks there are and where. The first few stay put; the rest scroll beneath them. */
record TrackLayout(List<Band> bands, int fixedCount, double overflow) {
    /** With more peers than this the traces come first, where they are not scrolled out of sight. */
    private static final int PEERS_ABOVE_TRACES = 3;

    record Band(Track track, double top, double height) {
        double bottom() {
            return top + height;
        }
    }

    static TrackLayout of(MatchState state, double height, double scroll) {
        List<Track> tracks = new ArrayList<>(fixedTracks(state));
        int fixedCount = tracks.size();
        tracks.addAll(scrollingTracks(state));
        double least = tracks.stream().mapToDouble(Track::minHeight).sum();
        double most = tracks.stream().mapToDouble(Track::maxHeight).sum();
        double growth = Math.clamp((height - 2 - least) / (most - least), 0, 1);
        double overflow = Math.max(0, least - height);
        List<Band> bands = new ArrayList<>();
        double top = 0;
        for (Track track : tracks) {
            top += bands.size() == fixedCount ? 2 - Math.floor(Math.min(scroll, overflow)) : 0;
            bands.add(new Band(
                    track, top, Math.floor(track.minHeight() + growth * (track.maxHeight() - track.minHeight()))));
            top = bands.getLast().bottom();
        }
        return new TrackLayout(bands, fixedCount, overflow);
    }

    private static List<Track> fixedTracks(MatchState state) {
        Document document = state.document().get();
        return List.of(
                new Overview(document),
                new Ruler(state.bookmarks()),
                strip(document, "State", state.spread().result().get().states(), Feature.STATES),
                strip(document, "Game's hash", document.hashes(), Feature.HASHES),
                strip(document, "Real inputs", document.inputs(), Feature.INPUTS));
    }

    private static Track strip(Document document, String title, Strip strip, Feature feature) {
        boolean logged = document.match().anyHolds(feature)
                || (feature == Feature.INPUTS && document.match().anyHolds(Feature.ARRIVALS));
        return new StripTrack(
                title, strip, logged ? Optional.empty() : Optional.of("Not logged. " + document.adviceFor(feature)));
    }

    private static List<Track> scrollingTracks(MatchState state) {
        Document document = state.document().get();
        Traces traces = state.traces();
        List<Track> tracks = new ArrayList<>();
        for (AttributePath path : traces.shown()) {
            tracks.add(new TraceTrack(
                    document,
                    path,
                    Optional.ofNullable(traces.plots().get(path)),
                    traces.pins().contains(path)));
        }
        if (tracks.isEmpty() && document.match().anyHolds(Feature.STATES)) {
            tracks.add(new HintTrack("Click an attribute to see its history here, and double-click to pin it."));
        }
        int peers = document.tracks().size();
        tracks.addAll(
                peers > PEERS_ABOVE_TRACES ? tracks.size() : 0,
                IntStream.range(0, peers)
                        .mapToObj(peer -> new PeerTrack(document, peer))
                        .toList());
        return tracks;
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
