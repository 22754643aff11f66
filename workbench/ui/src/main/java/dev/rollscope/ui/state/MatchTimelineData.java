package dev.rollscope.ui.state;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.trace.FrameAgreementIndex;
import dev.rollscope.analysis.trace.IgnoreRuleCoverage;
import dev.rollscope.analysis.trace.PeerTimelineData;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.OptionalInt;

/** An analysis, with the strips and tracks that painting needs. Build it off the JavaFX thread. */
@PluginApi
public record MatchTimelineData(
        MatchAnalysis analysis,
        List<String> skippedFiles,
        IgnoreRuleCoverage ignored,
        FrameRange span,
        List<PeerTimelineData> tracks,
        FrameAgreementIndex overall,
        FrameAgreementIndex states,
        FrameAgreementIndex hashes,
        FrameAgreementIndex inputs,
        List<FrameRange> divergences,
        int comparedFrames,
        int unsettledFrames) {

    public static MatchTimelineData of(MatchAnalysis analysis, List<String> passedOver) {
        Comparison comparison = analysis.comparison();
        FrameSet frames = comparison.frames();
        return new MatchTimelineData(
                analysis,
                passedOver,
                IgnoreRuleCoverage.of(analysis),
                frames.span().orElse(new FrameRange(0, 0)),
                analysis.match().peers().parallelStream()
                        .map(PeerTimelineData::new)
                        .toList(),
                new FrameAgreementIndex(frames, comparison::overall),
                new FrameAgreementIndex(frames, comparison::states),
                new FrameAgreementIndex(frames, comparison::hashes),
                new FrameAgreementIndex(frames, comparison::inputs),
                comparison.ranges(),
                comparison.coverage().map(Comparison.Coverage::compared).orElse(0),
                comparison.framesThat(FrameAgreement.UNSETTLED).size());
    }

    public Match match() {
        return analysis.match();
    }

    public Comparison comparison() {
        return analysis.comparison();
    }

    public FrameSet frames() {
        return analysis.comparison().frames();
    }

    public int indexOf(Peer peer) {
        return match().peers().indexOf(peer);
    }

    /** The peer at which the player sits, and whose colour the player gets. */
    public OptionalInt peerIndexOf(String player) {
        return match().homeOf(player).stream().mapToInt(this::indexOf).findFirst();
    }

    /** A sentence that tells the user what to log in order to have the feature. */
    public String adviceFor(Feature feature) {
        return match().peers().getFirst().recording().format().adviceFor(feature);
    }
}
