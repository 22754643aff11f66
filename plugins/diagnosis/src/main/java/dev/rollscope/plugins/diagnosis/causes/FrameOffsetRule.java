package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Feature;
import dev.rollscope.plugins.diagnosis.evidence.DesyncOnset;
import dev.rollscope.plugins.diagnosis.evidence.PassPair;
import dev.rollscope.plugins.diagnosis.evidence.input.AppliedInput;
import dev.rollscope.plugins.diagnosis.evidence.input.InputFrameOffset;
import dev.rollscope.plugins.diagnosis.evidence.state.StateFrameOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One peer's frame f is another's f + k, over values that change. */
public final class FrameOffsetRule implements CauseRule {
    @Override
    public Declaration declaration() {
        return new Declaration("frame-offset", "Frame offset", 10);
    }

    @Override
    public boolean concerns(Inquiry inquiry) {
        return DesyncOnset.of(inquiry).isBetweenPeers();
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        return inquiry.shared(Found.class, _ -> new Found(search(inquiry))).lead();
    }

    private record Found(Optional<Lead> lead) {}

    private static Optional<Lead> search(Inquiry inquiry) {
        return StateFrameOffset.find(inquiry)
                .flatMap(shift -> ofResults(inquiry, shift))
                .or(() -> InputFrameOffset.find(inquiry).map(shift -> ofInputs(inquiry.match(), shift)));
    }

    /** An offset makes first frames and inputs differ too, so beside one neither is proven. */
    public static boolean fits(Inquiry inquiry) {
        return new FrameOffsetRule().explain(inquiry).isPresent();
    }

    private static Optional<Lead> ofResults(Inquiry inquiry, StateFrameOffset shift) {
        PassPair pair = shift.pair();
        long first = shift.span().first();
        List<String> players = AppliedInput.all(pair.b().peer(), first).stream()
                .map(AppliedInput::player)
                .filter(player -> AppliedInput.of(pair.a().peer(), first + shift.frames(), player)
                        .isPresent())
                .toList();
        InputFrameOffset inputs = InputFrameOffset.measure(pair, shift.frames(), players, first);
        if (inputs.changes() == 0
                && InputFrameOffset.changesOnSameFrame(pair, players, first)
                && shift.mayBeOneCounter(inquiry.comparison())) {
            return Optional.empty();
        }
        boolean inputsShift = inputs.changes() > 1
                && inputs.span().last() >= shift.span().last()
                && inquiry.comparison().inputFrame().isPresent();
        boolean proven = inputsShift && shift.isLasting();
        List<Evidence> evidence = new ArrayList<>(List.of(shift.evidence()));
        evidence.add(
                inputsShift
                        ? inputs.evidence()
                        : Evidence.of("No changing inputs are seen to shift with them, so a counter that was bumped"
                                + " once too often would look the same."));
        return Optional.of(new Lead(
                Lead.Strength.provenIf(proven),
                gist(inquiry, pair, shift.frames()),
                pair.b().label() + " computes what " + pair.a().label() + " computes "
                        + Wording.count(shift.frames(), "frame") + " later. One of them started, skipped or repeated a"
                        + " tick, or numbers its frames differently.",
                evidence,
                "Check how each peer counts frames at the start, after a stall and after loading a snapshot."
                        + (players.isEmpty()
                                ? " A record of the inputs would confirm this. " + inquiry.adviceFor(Feature.INPUTS)
                                : "")));
    }

    private static String gist(Inquiry inquiry, PassPair pair, int frames) {
        boolean earlyIsOdd = pair.b()
                .peer()
                .equals(DesyncOnset.of(inquiry).pairs().getFirst().b().peer());
        return "of " + Wording.count(frames, "frame") + ", with "
                + (earlyIsOdd
                        ? pair.b().label() + " ahead of " + pair.a().label()
                        : pair.a().label() + " behind " + pair.b().label());
    }

    private static Lead ofInputs(Match match, InputFrameOffset shift) {
        String whose =
                Wording.list(shift.players().stream().map(match::playerName).toList());
        return new Lead(
                Lead.Strength.SUSPECTED,
                "of " + Wording.count(shift.frames(), "frame") + " in the inputs of " + whose,
                shift.pair().b().label() + " applies the inputs of " + whose + " "
                        + Wording.count(shift.frames(), "frame") + " before "
                        + shift.pair().a().label() + " does.",
                List.of(shift.evidence()),
                "Check that every peer uses the same input delay, and stamps an input with the frame that it is for.");
    }
}
