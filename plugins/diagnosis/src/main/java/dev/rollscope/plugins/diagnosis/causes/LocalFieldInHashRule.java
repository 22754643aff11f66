package dev.rollscope.plugins.diagnosis.causes;

import static dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates.HASHED;
import static dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates.LOGGED;
import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.diff.CosmeticStateDifferences;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.evidence.AttributePathGeneralizer;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.input.SameMatchCheck;
import dev.rollscope.plugins.diagnosis.evidence.state.ClassifiedStateDifference;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import dev.rollscope.plugins.diagnosis.evidence.state.HashOnlyDesync;
import dev.rollscope.plugins.diagnosis.evidence.state.StateSymptomMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;

/** A false alarm: the game's hash covers a field that is meant to differ. */
public final class LocalFieldInHashRule implements CauseRule {
    private static final String NEXT = "Leave it out of the hash. If the simulation does read it, it is not local, and"
            + " has to come from the inputs.";

    /** How many frames a difference must last without spreading to count as local. */
    private static final int CONTAINED_FOR = 20;

    @Override
    public Declaration declaration() {
        return new Declaration(
                "local-in-hash", "Local field in the hash", 110, SameMatchCheck.ONE_MATCH, HASHED, LOGGED);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        if (!DivergentStates.of(inquiry).onlyHashesDiffer()) {
            return fromUnderscoredKeys(inquiry);
        }
        HashOnlyDesync hashOnly = HashOnlyDesync.of(inquiry);
        if (!hashOnly.localsSuffice()) {
            return Optional.empty();
        }
        List<AttributePath> fresh = hashOnly.newlyDiffering(CosmeticStateDifferences::local);
        List<AttributePath> paths = fresh.isEmpty() ? hashOnly.now().local() : fresh;
        ComparedPassPair pair = hashOnly.pair();
        AttributePath path = paths.getFirst();
        ClassifiedStateDifference diff = new ClassifiedStateDifference.ValueDiffers(
                pair, path, path.in(requireNonNull(pair.stateA())), path.in(requireNonNull(pair.stateB())));
        List<Evidence> evidence = new ArrayList<>(List.of(hashOnly.evidence(), diff.evidence()));
        if (!hashOnly.before().isEmpty()) {
            String earlier = "But it also differed earlier, while the hashes agreed.";
            evidence.add(Evidence.of(fresh.isEmpty() ? earlier : "It began to differ when the hashes did."));
        }
        return Optional.of(lead(fresh.isEmpty() ? Lead.Strength.FAINT : Lead.Strength.SUSPECTED, paths, evidence));
    }

    private static Optional<Lead> fromUnderscoredKeys(Inquiry inquiry) {
        DivergentStates states = DivergentStates.of(inquiry);
        ComparedPassPair pair = states.pair();
        String rule = pair.peerB().recording().format().localRule();
        if (!StateSymptomMatcher.onlyUnderscored(inquiry) || pair.hashes() != FrameAgreement.DIFFERS) {
            return Optional.empty();
        }
        NavigableMap<Long, ComparedPassPair> samples = pair.samplesAfter(states.frame());
        long last = samples.isEmpty() ? states.frame() : samples.lastKey();
        Stream<AttributePath> later = samples.values().stream().flatMap(sample -> sample.differingPaths().stream());
        if (last - states.frame() < CONTAINED_FOR || !later.allMatch(AttributePathGeneralizer::isUnderscored)) {
            return Optional.empty();
        }
        List<Evidence> evidence = states.evidence(states.diffs());
        evidence.add(Evidence.of(
                "It is named like a local key, but does not fit the engine's rule for them: " + rule + "."));
        evidence.add(Evidence.at(last, "At frame " + last + ", still nothing else differs."));
        return Optional.of(lead(Lead.Strength.SUSPECTED, states.paths(), evidence));
    }

    private static Lead lead(Lead.Strength strength, List<AttributePath> paths, List<Evidence> evidence) {
        return new Lead(
                strength,
                "(" + EvidenceText.firstPath(paths) + "), which would make this a false alarm",
                "The hashes differ while only " + EvidenceText.paths(paths) + (paths.size() == 1 ? " does" : " do")
                        + ", and no shared state diverges later. The hash seems to cover state that is local to a peer.",
                evidence,
                NEXT);
    }
}
