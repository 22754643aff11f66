package dev.rollscope.plugins.diagnosis.causes;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.diff.Quirks;
import dev.rollscope.analysis.rule.CauseRule;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.diagnosis.signs.Change;
import dev.rollscope.plugins.diagnosis.signs.FirstStates;
import dev.rollscope.plugins.diagnosis.signs.HashOnly;
import dev.rollscope.plugins.diagnosis.signs.Kinds;
import dev.rollscope.plugins.diagnosis.signs.Kinship;
import dev.rollscope.plugins.diagnosis.signs.Later;
import dev.rollscope.plugins.diagnosis.signs.Pair;
import dev.rollscope.plugins.diagnosis.signs.Phrases;
import dev.rollscope.plugins.diagnosis.signs.Signatures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A false alarm: the game's hash covers a field that is meant to differ. */
public final class LocalInHash implements CauseRule {
    private static final String NEXT = "Leave it out of the hash. If the simulation does read it, it is not local, and"
            + " has to come from the inputs.";

    /** How long a difference must stay where it is before that says anything. */
    private static final int CONTAINED_FOR = 20;

    @Override
    public Declaration declaration() {
        return new Declaration(
                "local-in-hash",
                "Local field in the hash",
                110,
                Kinship.ONE_MATCH,
                Need.logged(Feature.HASHES, "hashes"),
                FirstStates.LOGGED);
    }

    @Override
    public Optional<Lead> explain(Inquiry inquiry) {
        if (!FirstStates.of(inquiry).onlyHashesDiffer()) {
            return meantAsLocal(inquiry);
        }
        HashOnly hashOnly = HashOnly.of(inquiry);
        if (!hashOnly.localsSuffice()) {
            return Optional.empty();
        }
        List<AttributePath> fresh = hashOnly.fresh(Quirks::local);
        List<AttributePath> paths = fresh.isEmpty() ? hashOnly.now().local() : fresh;
        Pair pair = hashOnly.pair();
        Contrast contrast = pair.contrast(inquiry.comparison());
        AttributePath path = paths.getFirst();
        Change change = new Change.Altered(
                pair, path, path.in(requireNonNull(contrast.state(0))), path.in(requireNonNull(contrast.state(1))));
        List<Evidence> evidence = new ArrayList<>(List.of(hashOnly.evidence(), change.evidence()));
        if (!hashOnly.before().isEmpty()) {
            evidence.add(Evidence.of(
                    fresh.isEmpty()
                            ? "But it also differed earlier, while the hashes agreed."
                            : "It began to differ when the hashes did."));
        }
        return Optional.of(lead(fresh.isEmpty() ? Lead.Strength.FAINT : Lead.Strength.SUSPECTED, paths, evidence));
    }

    private static Optional<Lead> meantAsLocal(Inquiry inquiry) {
        FirstStates states = FirstStates.of(inquiry);
        Pair pair = states.pairs().getFirst();
        String rule = pair.b().peer().recording().format().localRule();
        if (!Signatures.onlyUnderscored(inquiry)
                || pair.contrast(inquiry.comparison()).hashes(0, 1) != Agreement.DIFFERS) {
            return Optional.empty();
        }
        List<Later> samples = Later.samples(pair, states.frame());
        if (samples.isEmpty()
                || samples.getLast().frame() - states.frame() < CONTAINED_FOR
                || !samples.stream()
                        .flatMap(later -> later.pair().contrast(inquiry.comparison()).mismatches().stream())
                        .allMatch(mismatch -> Kinds.isUnderscored(mismatch.path()))) {
            return Optional.empty();
        }
        List<Evidence> evidence = new ArrayList<>(states.evidence(states.changes()));
        evidence.add(Evidence.of(
                "It is named like a local key, but does not fit the engine's rule for them: " + rule + "."));
        long last = samples.getLast().frame();
        evidence.add(Evidence.at(last, "At frame " + last + ", still nothing else differs."));
        return Optional.of(lead(Lead.Strength.SUSPECTED, states.paths(), evidence));
    }

    private static Lead lead(Lead.Strength strength, List<AttributePath> paths, List<Evidence> evidence) {
        return new Lead(
                strength,
                "(" + Phrases.firstPath(paths) + "), which would make this a false alarm",
                "The hashes differ while only " + Phrases.paths(paths) + (paths.size() == 1 ? " does" : " do")
                        + ", and no shared state follows. The hash seems to cover what is meant to differ between peers.",
                evidence,
                NEXT);
    }
}
