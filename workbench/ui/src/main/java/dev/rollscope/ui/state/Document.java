package dev.rollscope.ui.state;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.trace.Ignored;
import dev.rollscope.analysis.trace.PeerTracks;
import dev.rollscope.analysis.trace.Strip;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import java.util.List;
import java.util.OptionalInt;

/** An analysis with everything prepared that painting asks for. Building one is not for the JavaFX thread. */
public record Document(
        Analysis analysis,
        List<String> passedOver,
        Ignored ignored,
        FrameRange span,
        List<PeerTracks> tracks,
        Strip overall,
        Strip states,
        Strip hashes,
        Strip inputs,
        List<FrameRange> divergences,
        int comparedFrames,
        int unsettledFrames) {

    public static Document of(Analysis analysis, List<String> passedOver) {
        Comparison comparison = analysis.comparison();
        Frames frames = comparison.frames();
        return new Document(
                analysis,
                passedOver,
                Ignored.of(analysis),
                frames.span().orElse(new FrameRange(0, 0)),
                analysis.match().peers().parallelStream().map(PeerTracks::new).toList(),
                new Strip(frames, comparison::overall),
                new Strip(frames, comparison::states),
                new Strip(frames, comparison::hashes),
                new Strip(frames, comparison::inputs),
                comparison.ranges(),
                comparison.coverage().map(Comparison.Coverage::compared).orElse(0),
                comparison.framesThat(Agreement.UNSETTLED).size());
    }

    public Match match() {
        return analysis.match();
    }

    public Comparison comparison() {
        return analysis.comparison();
    }

    public Frames frames() {
        return analysis.comparison().frames();
    }

    public int indexOf(Peer peer) {
        return match().peers().indexOf(peer);
    }

    /** The peer whose colour stands for a player. */
    public OptionalInt homeOf(String player) {
        return match().homeOf(player).stream().mapToInt(this::indexOf).findFirst();
    }

    /** What to log to get a feature. */
    public String adviceFor(Feature feature) {
        return match().peers().getFirst().recording().format().adviceFor(feature);
    }
}
