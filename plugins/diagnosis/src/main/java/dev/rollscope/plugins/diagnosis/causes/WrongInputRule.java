package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.plugins.diagnosis.evidence.DesyncOnset;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.input.InputFrameOffset;
import dev.rollscope.plugins.diagnosis.evidence.input.SuspectInputs;
import dev.rollscope.plugins.diagnosis.evidence.input.WrongInput;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The two causes in which a peer ran on a wrong input. They differ in whether the right one ever reached it. */
abstract class WrongInputRule implements CauseRule {
    private static final int SHOWN = 3;

    private final WrongInput.Kind certain;
    private final WrongInput.Kind likely;
    private final WrongInput.Kind possible;

    WrongInputRule(WrongInput.Kind certain, WrongInput.Kind likely, WrongInput.Kind possible) {
        this.certain = certain;
        this.likely = likely;
        this.possible = possible;
    }

    abstract String summary(String peer, String player, long frame);

    abstract String next(Inquiry inquiry, WrongInput wrongInput);

    @Override
    public boolean concerns(Inquiry inquiry) {
        return DesyncOnset.of(inquiry).isBetweenPeers();
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        SuspectInputs suspects = SuspectInputs.of(inquiry);
        List<WrongInput> fitting = suspects.near().stream()
                .filter(wrongInput ->
                        wrongInput.kind() == certain || wrongInput.kind() == likely || wrongInput.kind() == possible)
                .toList();
        if (fitting.isEmpty()) {
            return Optional.empty();
        }
        WrongInput wrongInput = fitting.getFirst();
        String peer = wrongInput.applied().peer().name();
        String player = inquiry.match().playerName(wrongInput.applied().player());
        List<Evidence> evidence = new ArrayList<>(
                fitting.stream().limit(SHOWN).map(WrongInput::evidence).toList());
        evidence.add(timing(DesyncOnset.of(inquiry), wrongInput));
        if (suspects.harmless() > 0) {
            evidence.add(Evidence.of("The same input was wrong on "
                    + Wording.count(suspects.harmless(), "earlier frame") + " without harm."));
        }
        return Optional.of(new Lead(
                strength(inquiry, suspects, wrongInput),
                "on " + peer + ", in " + EvidenceText.firstPath(wrongInput.paths()) + " of frame " + wrongInput.frame(),
                summary(peer, player, wrongInput.frame()),
                evidence,
                next(inquiry, wrongInput)));
    }

    private Lead.Strength strength(Inquiry inquiry, SuspectInputs suspects, WrongInput wrongInput) {
        boolean inWindow =
                wrongInput.frame() > DesyncOnset.of(inquiry).lastAgreed().orElse(Long.MIN_VALUE);
        boolean mayBeChance = (!inWindow || suspects.harmless() > 0) && StateSymptomMatcher.onlyUlpDrift(inquiry);
        if (wrongInput.kind() == possible || !wrongInput.equals(suspects.near().getFirst()) || mayBeChance) {
            return Lead.Strength.FAINT;
        }
        return Lead.Strength.provenIf(wrongInput.kind() == certain
                && suspects.decisive()
                && !FrameOffsetRule.fits(inquiry)
                && !InputFrameOffset.remainsPossible(inquiry));
    }

    private static Evidence timing(DesyncOnset onset, WrongInput wrongInput) {
        long later = onset.frame() - wrongInput.frame();
        return Evidence.at(
                onset.frame(),
                later == 0
                        ? "That is the first frame that differs."
                        : "The first difference shows " + Wording.count(later, "frame") + " later.");
    }
}
