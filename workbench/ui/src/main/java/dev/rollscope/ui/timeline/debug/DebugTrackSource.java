package dev.rollscope.ui.timeline.debug;

import dev.rollscope.analysis.trace.AgreementStrip;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.state.AttributePlotLoader;
import dev.rollscope.ui.state.MatchDocument;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.track.HintTrack;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The comparison strips, then the peers and the traces. */
public record DebugTrackSource(MatchState state) implements TrackSource {
    /** With more peers than this the traces come first, where they are not scrolled out of sight. */
    private static final int PEERS_ABOVE_TRACES = 3;

    @Override
    public List<TimelineTrack> fixed() {
        MatchDocument document = state.document().get();
        return List.of(
                strip(document, "State", state.spread().result().get().states(), Feature.STATES),
                strip(
                        document,
                        document.match().peers().stream()
                                        .anyMatch(peer -> peer.recording().infers(Feature.HASHES))
                                ? "Hash, inferred"
                                : "Game's hash",
                        document.hashes(),
                        Feature.HASHES),
                strip(document, "Real inputs", document.inputs(), Feature.INPUTS));
    }

    private static TimelineTrack strip(MatchDocument document, String title, AgreementStrip strip, Feature feature) {
        boolean logged = document.match().anyHolds(feature)
                || (feature == Feature.INPUTS && document.match().anyHolds(Feature.ARRIVALS));
        String lacking =
                feature == Feature.INPUTS && !document.match().inputLogs().isEmpty()
                        ? "One log gives them for the whole match, so there is nothing to compare. The state diff lists them."
                        : "Not logged. " + document.adviceFor(feature);
        return new AgreementTrack(title, strip, logged ? Optional.empty() : Optional.of(lacking));
    }

    @Override
    public List<TimelineTrack> scrolling() {
        MatchDocument document = state.document().get();
        AttributePlotLoader traces = state.traces();
        List<TimelineTrack> tracks = new ArrayList<>();
        for (AttributePath path : traces.shown()) {
            tracks.add(new AttributeTraceTrack(
                    document,
                    path,
                    Optional.ofNullable(traces.plots().get(path)),
                    traces.pins().contains(path)));
        }
        if (tracks.isEmpty() && document.match().anyHolds(Feature.STATES)) {
            tracks.add(
                    new HintTrack("Traces", "Click an attribute to see its history here, and double-click to pin it."));
        }
        int peers = document.tracks().size();
        tracks.addAll(
                peers > PEERS_ABOVE_TRACES ? tracks.size() : 0,
                IntStream.range(0, peers)
                        .mapToObj(peer -> new PeerRollbackTrack(document, peer, true))
                        .toList());
        return tracks;
    }
}
