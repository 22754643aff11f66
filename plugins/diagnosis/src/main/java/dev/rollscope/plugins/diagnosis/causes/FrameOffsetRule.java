package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Feature;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import dev.rollscope.plugins.diagnosis.evidence.input.AppliedInput;
import dev.rollscope.plugins.diagnosis.evidence.input.InputFrameOffset;
import dev.rollscope.plugins.diagnosis.evidence.state.FrameShiftedStateSpan;
import java.util.List;
import java.util.Optional;

/** One peer is a fixed number of frames ahead: its frame f has the states or inputs of another's frame f + k. */
public final class FrameOffsetRule implements CauseRule {
    @Override
    public Declaration declaration() {
        return new Declaration("frame-offset", "Frame offset", 10);
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return PeerSidesAtDivergence.of(inquiry).isBetweenPeers();
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        return inquiry.shared(Found.class, _ -> new Found(search(inquiry))).lead();
    }

    private record Found(Optional<Lead> lead) {}

    private static Optional<Lead> search(Inquiry inquiry) {
        return FrameShiftedStateSpan.find(inquiry)
                .flatMap(offset -> ofStates(inquiry, offset))
                .or(() -> InputFrameOffset.find(inquiry).map(offset -> ofInputs(inquiry.match(), offset)));
    }

    /** An offset also makes start states and inputs differ, so neither of those causes is proven where one fits. */
    public static boolean fits(Inquiry inquiry) {
        return new FrameOffsetRule().explain(inquiry).isPresent();
    }

    private static Optional<Lead> ofStates(Inquiry inquiry, FrameShiftedStateSpan offset) {
        ComparedPassPair pair = offset.pair();
        long first = offset.span().first();
        List<String> players = AppliedInput.all(pair.peerB(), first).stream()
                .map(AppliedInput::player)
                .filter(player -> AppliedInput.of(pair.peerA(), first + offset.frames(), player)
                        .isPresent())
                .toList();
        InputFrameOffset inputs = InputFrameOffset.measure(pair, offset.frames(), players, first);
        if (inputs.changes() == 0
                && InputFrameOffset.changesOnSameFrame(pair, players, first)
                && offset.mayBeOneCounter()) {
            return Optional.empty();
        }
        boolean inputsFollow = inputs.changes() > 1
                && inputs.span().last() >= offset.span().last()
                && inquiry.comparison().inputFrame().isPresent();
        boolean proven = inputsFollow && offset.isLasting();
        String doubt = "The logs show no changing inputs with the same offset, so a counter that was"
                + " incremented once too often would look the same.";
        return Optional.of(new Lead(
                Lead.Strength.provenIf(proven),
                gist(inquiry, pair, offset.frames()),
                pair.nameB() + " computes what " + pair.nameA() + " computes "
                        + MessagePhrases.count(offset.frames(), "frame")
                        + " later. One of them started, skipped or repeated a"
                        + " frame, or numbers its frames differently.",
                List.of(offset.evidence(), inputsFollow ? inputs.evidence() : Evidence.of(doubt)),
                "Check how each peer counts frames at the start, after a stall and after restoring a snapshot."
                        + (players.isEmpty()
                                ? " Logged inputs would confirm this. " + inquiry.adviceFor(Feature.INPUTS)
                                : "")));
    }

    private static String gist(Inquiry inquiry, ComparedPassPair pair, int frames) {
        boolean earlyIsOutlier =
                pair.peerB().equals(PeerSidesAtDivergence.of(inquiry).pair().peerB());
        return "of " + MessagePhrases.count(frames, "frame") + ", with "
                + (earlyIsOutlier
                        ? pair.nameB() + " ahead of " + pair.nameA()
                        : pair.nameA() + " behind " + pair.nameB());
    }

    private static Lead ofInputs(Match match, InputFrameOffset offset) {
        String whose = MessagePhrases.list(
                offset.players().stream().map(match::playerName).toList());
        ComparedPassPair pair = offset.pair();
        String frames = MessagePhrases.count(offset.frames(), "frame");
        return new Lead(
                Lead.Strength.SUSPECTED,
                "of " + frames + " in the inputs of " + whose,
                pair.nameB() + " applies the inputs of " + whose + " " + frames + " before " + pair.nameA() + " does.",
                List.of(offset.evidence()),
                "Check that every peer uses the same input delay, and stamps an input with the frame that it is for.");
    }
}
