package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.PeerSidesAtDivergence;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.input.SuspectInputs;
import dev.rollscope.plugins.diagnosis.evidence.restore.PreRollbackAgreementCheck;
import dev.rollscope.plugins.diagnosis.evidence.state.ClassifiedStateDifference;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.HeaderMetaDiff;
import dev.rollscope.plugins.diagnosis.evidence.state.LogRoundingDetector;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The peers differ from the first frame of the match. */
public final class StartStateRule implements CauseRule {
    private static final int SHOWN_SETTINGS = 3;

    @Override
    public Declaration declaration() {
        return new Declaration("start-state", "Different start state", 20, SameMatchCheck.ONE_MATCH);
    }

    /** Only where the peers never agreed. */
    @Override
    public boolean concerns(Inquiry inquiry) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        return onset.isBetweenPeers() && onset.neverAgreed();
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        boolean setupDiffers =
                HeaderMetaDiff.conflicts(onset.peers()).stream().anyMatch(entry -> entry.separates(onset));
        if (!(onset.isAtStart() || setupDiffers)
                || inquiry.match().judgedByInputs()
                || LogRoundingDetector.explainsAll(inquiry)) {
            return Optional.empty();
        }
        DivergentStates states = DivergentStates.of(inquiry);
        List<Evidence> evidence = states.evidence(states.diffs());
        ComparedPassPair pair = onset.pair();
        if (evidence.isEmpty()) {
            evidence.add(pair.evidence(pair.names() + " differ on frame " + onset.frame() + ", the first compared."));
        }
        Stream.concat(
                        HeaderMetaDiff.conflicts(onset.peers()).stream(),
                        HeaderMetaDiff.entries(onset.peers()).filter(entry -> entry.separates(onset)))
                .distinct()
                .limit(SHOWN_SETTINGS)
                .forEach(entry -> evidence.add(Evidence.of(entry.sentence())));
        return Optional.of(new Lead(
                strength(inquiry, setupDiffers),
                states.diffs().isEmpty() ? "on " + pair.names() : "in " + EvidenceText.firstPath(states.paths()),
                setupDiffers
                        ? "The peers never agreed, so they began from different builds, mods, settings or seeds."
                        : "The peers never agreed, so they may have begun from different builds, mods, settings or seeds."
                                + " No header says so, and a bug in the first frame would look the same.",
                evidence,
                setupDiffers
                        ? "Have the peers exchange these header values, and refuse to start unless they are equal."
                        : "Log the build, the settings and the seed in each header's `meta`, and have the peers compare"
                                + " a hash of their state before the first frame."));
    }

    /**
     * Any other bug can also strike on the first frame, and would leave the same states. So only the headers can prove
     * that the peers started differently.
     */
    private static Lead.Strength strength(Inquiry inquiry, boolean setupDiffers) {
        PeerSidesAtDivergence onset = PeerSidesAtDivergence.of(inquiry);
        DivergentStates states = DivergentStates.of(inquiry);
        boolean otherSuspect = states.onlyHashesDiffer()
                || StateSymptomMatcher.onlyUlpDrift(inquiry)
                || states.allAre(ClassifiedStateDifference.Reordered.class::isInstance)
                || !SuspectInputs.of(inquiry).near().isEmpty()
                || onset.sides().stream()
                        .anyMatch(side ->
                                PreRollbackAgreementCheck.of(inquiry, side) == PreRollbackAgreementCheck.WAS_RIGHT);
        if (otherSuspect) {
            return setupDiffers ? Lead.Strength.SUSPECTED : Lead.Strength.FAINT;
        }
        FrameComparator.Result result = onset.pair().comparator().compare();
        return Lead.Strength.provenIf(setupDiffers
                && onset.isAtStart()
                && result.hashes() == FrameAgreement.DIFFERS
                && result.states() == FrameAgreement.DIFFERS
                && SameMatchCheck.of(inquiry).proven()
                && !FrameOffsetRule.fits(inquiry)
                && !neverChanges(inquiry));
    }

    /** A value that never changes and never spreads may just identify the local player, and be meant to differ. */
    private static boolean neverChanges(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        if (states.pairs().isEmpty()) {
            return false;
        }
        Collection<ComparedPassPair> later =
                states.pair().samplesAfter(states.frame()).values();
        List<AttributeDifference> first = differences(states.pair());
        return !later.isEmpty()
                && later.stream().map(StartStateRule::differences).allMatch(first::equals);
    }

    private static List<AttributeDifference> differences(ComparedPassPair pair) {
        FrameComparator comparator = pair.comparator();
        return comparator.mismatches().stream().map(comparator::describe).toList();
    }
}
