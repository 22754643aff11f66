package dev.rollscope.plugins.diagnosis.evidence.restore;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.Event;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.EvidenceText;
import dev.rollscope.plugins.diagnosis.evidence.PassPair;
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A restore that read back something other than it should have.
 *
 * @param pair {@code a} is what it should have been, and {@code b} what was read back
 * @param paths empty where only the hashes differ
 * @param statesAgree whether the states were compared too, so that the difference lies outside them
 */
public record RestoreMismatch(
        Event.Restore restore, PassPair pair, List<AttributePath> paths, boolean statesAgree, List<Evidence> evidence) {
    private static final int SHOWN = 3;

    /** Empty if the two agree, or cannot be compared. {@code source} is as in "but ann saved". */
    public static Optional<RestoreMismatch> of(
            Comparison comparison, ComparisonSide expected, Peer loader, Event.Restore restore, String source) {
        PassPair pair = new PassPair(expected, ComparisonSide.restored("restored", loader, restore));
        FrameComparator comparator = pair.compare(comparison);
        FrameComparator.Result result = comparator.compare();
        if (result.overall() != FrameAgreement.DIFFERS) {
            return Optional.empty();
        }
        List<ValueMismatch> mismatches = comparator.mismatches();
        String loaded = "Loading frame " + restore.frame() + ", " + loader.name() + " read back ";
        List<Evidence> evidence = new ArrayList<>();
        for (ValueMismatch mismatch : mismatches.subList(0, Math.min(SHOWN, mismatches.size()))) {
            Map<String, Value> values = comparator.describe(mismatch).values();
            evidence.add(Evidence.atFrame(
                            loader,
                            restore.frame() + 1,
                            loaded + mismatch.path() + " as "
                                    + EvidenceText.value(values.get(pair.b().label())) + ", but " + source + " "
                                    + EvidenceText.value(values.get(expected.label())) + ".")
                    .about(mismatch.path()));
        }
        if (mismatches.isEmpty()) {
            evidence.add(Evidence.atFrame(
                    loader,
                    restore.frame() + 1,
                    loaded + "the hash " + EvidenceText.hash(pair.b()) + ", but " + source + " "
                            + EvidenceText.hash(expected) + "."));
        }
        List<AttributePath> paths = mismatches.stream().map(ValueMismatch::path).toList();
        return Optional.of(
                new RestoreMismatch(restore, pair, paths, result.states() == FrameAgreement.AGREES, evidence));
    }

    /** Whether all that differs is a hash, which may cover a local field that no restore is meant to bring back. */
    public boolean mayBeLocal(Inquiry inquiry) {
        return paths.isEmpty() && (statesAgree || DivergentStates.of(inquiry).onlyHashesDiffer());
    }
}
