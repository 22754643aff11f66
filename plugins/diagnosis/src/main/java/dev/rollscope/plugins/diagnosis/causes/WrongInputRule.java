package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import dev.rollscope.plugins.diagnosis.evidence.input.InputFrameOffset;
import dev.rollscope.plugins.diagnosis.evidence.input.SuspectInputs;
import dev.rollscope.plugins.diagnosis.evidence.input.WronglySimulatedInput;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The base of the two rules about a wrong input, which differ in whether the right input ever reached the peer. */
abstract class WrongInputRule implements CauseRule {
    private static final int SHOWN = 3;

    private final WronglySimulatedInput.Kind certain;
    private final WronglySimulatedInput.Kind likely;
    private final WronglySimulatedInput.Kind possible;

    WrongInputRule(
            WronglySimulatedInput.Kind certain,
            WronglySimulatedInput.Kind likely,
            WronglySimulatedInput.Kind possible) {
        this.certain = certain;
        this.likely = likely;
        this.possible = possible;
    }

    abstract String summary(String peer, String player, long frame);

    abstract String next(Inquiry inquiry, WronglySimulatedInput wrong);

    @Override
    public boolean concerns(Inquiry inquiry) {
        return PeerSidesAtDivergence.of(inquiry).isBetweenPeers();
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        SuspectInputs suspects = SuspectInputs.of(inquiry);
        List<WronglySimulatedInput> fitting = suspects.near().stream()
                .filter(wrong -> wrong.kind() == certain || wrong.kind() == likely || wrong.kind() == possible)
                .toList();
        if (fitting.isEmpty()) {
            return Optional.empty();
        }
        WronglySimulatedInput wrong = fitting.getFirst();
        String peer = wrong.applied().peer().name();
        String player = inquiry.match().playerName(wrong.applied().player());
        List<Evidence> evidence = new ArrayList<>(fitting.stream()
                .limit(SHOWN)
                .map(WronglySimulatedInput::evidence)
                .toList());
        long onset = PeerSidesAtDivergence.of(inquiry).frame();
        String later = "The first difference shows " + MessagePhrases.count(onset - wrong.frame(), "frame") + " later.";
        evidence.add(Evidence.at(onset, onset == wrong.frame() ? "That is the first frame that differs." : later));
        if (suspects.harmless() > 0) {
            evidence.add(Evidence.of("The same input was wrong on "
                    + MessagePhrases.count(suspects.harmless(), "earlier frame") + " without a desync."));
        }
        return Optional.of(new Lead(
                strength(inquiry, suspects, wrong),
                "on " + peer + ", in " + EvidenceText.firstPath(wrong.paths()) + " of frame " + wrong.frame(),
                summary(peer, player, wrong.frame()),
                evidence,
                next(inquiry, wrong)));
    }

    private Lead.Strength strength(Inquiry inquiry, SuspectInputs suspects, WronglySimulatedInput wrong) {
        boolean inWindow =
                wrong.frame() > PeerSidesAtDivergence.of(inquiry).lastAgreed().orElse(Long.MIN_VALUE);
        boolean mayBeChance = (!inWindow || suspects.harmless() > 0) && StateSymptomMatcher.onlyUlpDrift(inquiry);
        if (wrong.kind() == possible || !wrong.equals(suspects.near().getFirst()) || mayBeChance) {
            return Lead.Strength.FAINT;
        }
        return Lead.Strength.provenIf(wrong.kind() == certain
                && suspects.decisive()
                && !FrameOffsetRule.fits(inquiry)
                && !InputFrameOffset.remainsPossible(inquiry));
    }
}
