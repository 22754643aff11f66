package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.plugins.diagnosis.signs.InputShift;
import dev.rollscope.plugins.diagnosis.signs.Phrases;
import dev.rollscope.plugins.diagnosis.signs.Signatures;
import dev.rollscope.plugins.diagnosis.signs.Slip;
import dev.rollscope.plugins.diagnosis.signs.Slips;
import dev.rollscope.plugins.diagnosis.signs.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The two causes in which a peer ran on a wrong input. They differ in whether the right one ever reached it. */
abstract class SlipRule implements CauseRule {
    private static final int SHOWN = 3;

    private final Slip.Kind certain;
    private final Slip.Kind likely;
    private final Slip.Kind possible;

    SlipRule(Slip.Kind certain, Slip.Kind likely, Slip.Kind possible) {
        this.certain = certain;
        this.likely = likely;
        this.possible = possible;
    }

    abstract String summary(String peer, String player, long frame);

    abstract String next(Inquiry inquiry, Slip slip);

    @Override
    public boolean concerns(Inquiry inquiry) {
        return Split.of(inquiry).isBetweenPeers();
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        Slips slips = Slips.of(inquiry);
        List<Slip> fitting = slips.near().stream()
                .filter(slip -> slip.kind() == certain || slip.kind() == likely || slip.kind() == possible)
                .toList();
        if (fitting.isEmpty()) {
            return Optional.empty();
        }
        Slip slip = fitting.getFirst();
        String peer = slip.use().peer().name();
        String player = inquiry.match().playerName(slip.use().player());
        List<Evidence> evidence = new ArrayList<>(
                fitting.stream().limit(SHOWN).map(Slip::evidence).toList());
        evidence.add(timing(Split.of(inquiry), slip));
        if (slips.harmless() > 0) {
            evidence.add(Evidence.of("The same input was wrong on " + Words.count(slips.harmless(), "earlier frame")
                    + " without harm."));
        }
        return Optional.of(new Lead(
                strength(inquiry, slips, slip),
                "on " + peer + ", in " + Phrases.firstPath(slip.paths()) + " of frame " + slip.frame(),
                summary(peer, player, slip.frame()),
                evidence,
                next(inquiry, slip)));
    }

    private Lead.Strength strength(Inquiry inquiry, Slips slips, Slip slip) {
        boolean inWindow = slip.frame() > Split.of(inquiry).lastAgreed().orElse(Long.MIN_VALUE);
        boolean mayBeChance = (!inWindow || slips.harmless() > 0) && Signatures.onlyLastBits(inquiry);
        if (slip.kind() == possible || !slip.equals(slips.near().getFirst()) || mayBeChance) {
            return Lead.Strength.FAINT;
        }
        return Lead.Strength.provenIf(slip.kind() == certain
                && slips.decisive()
                && !FrameOffset.fits(inquiry)
                && !InputShift.remainsPossible(inquiry));
    }

    private static Evidence timing(Split split, Slip slip) {
        long later = split.frame() - slip.frame();
        return Evidence.at(
                split.frame(),
                later == 0
                        ? "That is the first frame that differs."
                        : "The first difference shows " + Words.count(later, "frame") + " later.");
    }
}
