package dev.rollscope.plugins.diagnosis.causes;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Difference;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.plugins.diagnosis.signs.Change;
import dev.rollscope.plugins.diagnosis.signs.FirstStates;
import dev.rollscope.plugins.diagnosis.signs.Kinship;
import dev.rollscope.plugins.diagnosis.signs.Later;
import dev.rollscope.plugins.diagnosis.signs.Pair;
import dev.rollscope.plugins.diagnosis.signs.Phrases;
import dev.rollscope.plugins.diagnosis.signs.Rounding;
import dev.rollscope.plugins.diagnosis.signs.Setup;
import dev.rollscope.plugins.diagnosis.signs.Signatures;
import dev.rollscope.plugins.diagnosis.signs.Slips;
import dev.rollscope.plugins.diagnosis.signs.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The peers differ from the first frame of the match. */
public final class StartState implements CauseRule {
    private static final int SHOWN_SETTINGS = 3;

    @Override
    public Declaration declaration() {
        return new Declaration("start-state", "Different start state", 20, Kinship.ONE_MATCH);
    }

    /** Only where the peers never agreed. */
    @Override
    public boolean concerns(Inquiry inquiry) {
        Split split = Split.of(inquiry);
        return split.isBetweenPeers() && split.neverAgreed();
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        Split split = Split.of(inquiry);
        boolean setupDiffers = Setup.conflicts(split.peers()).stream().anyMatch(entry -> entry.follows(split));
        if (!(split.isAtStart() || setupDiffers) || inquiry.match().judgedByInputs() || Rounding.explainsAll(inquiry)) {
            return Optional.empty();
        }
        FirstStates states = FirstStates.of(inquiry);
        List<Evidence> evidence = new ArrayList<>(states.evidence(states.changes()));
        if (evidence.isEmpty()) {
            evidence.add(split.pairs()
                    .getFirst()
                    .evidence(split.pairs().getFirst().names() + " differ on frame " + split.frame()
                            + ", the first compared."));
        }
        Stream.concat(
                        Setup.conflicts(split.peers()).stream(),
                        Setup.entries(split.peers()).filter(entry -> entry.follows(split)))
                .distinct()
                .limit(SHOWN_SETTINGS)
                .forEach(entry -> evidence.add(Evidence.of(entry.sentence())));
        return Optional.of(new Lead(
                strength(inquiry, setupDiffers),
                states.changes().isEmpty()
                        ? "on " + split.pairs().getFirst().names()
                        : "in " + Phrases.firstPath(states.paths()),
                setupDiffers
                        ? "The peers never agreed, so they began from different builds, mods, settings or seeds."
                        : "The peers never agreed, so they may have begun from different builds, mods, settings or seeds."
                                + " No header says so, and a bug in the first frame would look the same.",
                evidence,
                setupDiffers
                        ? "Have the peers exchange what their headers differ in, and refuse to start unless it is equal."
                        : "Log the build, the settings and the seed in each header's `meta`, and have the peers compare"
                                + " a hash of their state before the first frame."));
    }

    /**
     * The first frame is also a frame like any other, in which any other fault may strike. A plain logic bug there leaves
     * the same states, so only the headers can prove that the start was another.
     */
    private static Lead.Strength strength(Inquiry inquiry, boolean setupDiffers) {
        Split split = Split.of(inquiry);
        FirstStates states = FirstStates.of(inquiry);
        boolean otherSuspect = states.onlyHashesDiffer()
                || Signatures.onlyLastBits(inquiry)
                || states.allAre(Change.Reordered.class::isInstance)
                || !Slips.of(inquiry).near().isEmpty()
                || split.sides().stream().anyMatch(side -> FirstRun.of(inquiry, side) == FirstRun.WAS_RIGHT);
        if (otherSuspect) {
            return setupDiffers ? Lead.Strength.SUSPECTED : Lead.Strength.FAINT;
        }
        Contrast.Result result =
                split.pairs().getFirst().contrast(inquiry.comparison()).judge();
        return Lead.Strength.provenIf(setupDiffers
                && split.isAtStart()
                && result.hashes() == Agreement.DIFFERS
                && result.states() == Agreement.DIFFERS
                && Kinship.of(inquiry).shown()
                && !FrameOffset.fits(inquiry)
                && !staysPut(inquiry));
    }

    /** A value that never changes and never spreads may only name the local player, and so be meant to differ. */
    private static boolean staysPut(Inquiry inquiry) {
        FirstStates states = FirstStates.of(inquiry);
        if (states.pairs().isEmpty()) {
            return false;
        }
        Pair first = states.pairs().getFirst();
        List<Later> samples = Later.samples(first, states.frame());
        return !samples.isEmpty()
                && samples.stream()
                        .allMatch(later -> differences(inquiry, later.pair()).equals(differences(inquiry, first)));
    }

    private static List<Difference> differences(Inquiry inquiry, Pair pair) {
        Contrast contrast = pair.contrast(inquiry.comparison());
        return contrast.mismatches().stream().map(contrast::describe).toList();
    }
}
