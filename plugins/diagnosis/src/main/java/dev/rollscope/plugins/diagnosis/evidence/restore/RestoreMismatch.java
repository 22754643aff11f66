package dev.rollscope.plugins.diagnosis.evidence.restore;

import dev.rollscope.analysis.Evidence;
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
import dev.rollscope.plugins.diagnosis.evidence.state.DivergentStates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A restore after which the state or hash was not that of the snapshot.
 *
 * @param paths empty if only the hashes differ
 * @param statesAgree whether the logged states were compared and agree, so that the difference lies outside them
 */
public record RestoreMismatch(
        Event.Restore restore, List<AttributePath> paths, boolean statesAgree, List<Evidence> evidence) {
    private static final int SHOWN = 3;

    /** Empty if the two agree, or cannot be compared. {@code source} is a phrase such as "ann has". */
    public static Optional<RestoreMismatch> of(
            Inquiry inquiry, ComparisonSide expected, Peer loader, Event.Restore restore, String source) {
        ComparisonSide restored = ComparisonSide.restored("restored", loader, restore);
        FrameComparator comparator = inquiry.comparison().comparator(List.of(expected, restored));
        FrameComparator.Result result = comparator.compare();
        if (result.overall() != FrameAgreement.DIFFERS) {
            return Optional.empty();
        }
        List<ValueMismatch> mismatches = comparator.mismatches();
        BiFunction<String, String, Evidence> describe = (got, wanted) -> {
            String text = "After restoring frame " + restore.frame() + ", " + loader.name() + " read back " + got;
            return Evidence.atFrame(loader, restore.frame() + 1, text + ", but " + source + " " + wanted + ".");
        };
        List<Evidence> evidence = new ArrayList<>();
        for (ValueMismatch mismatch : mismatches.subList(0, Math.min(SHOWN, mismatches.size()))) {
            Map<String, Value> values = comparator.describe(mismatch).values();
            String got = mismatch.path() + " as " + EvidenceText.value(values.get(restored.label()));
            String wanted = EvidenceText.value(values.get(expected.label()));
            evidence.add(describe.apply(got, wanted).about(mismatch.path()));
        }
        if (mismatches.isEmpty()) {
            evidence.add(describe.apply("the hash " + EvidenceText.hash(restored), EvidenceText.hash(expected)));
        }
        List<AttributePath> paths = mismatches.stream().map(ValueMismatch::path).toList();
        return Optional.of(new RestoreMismatch(restore, paths, result.states() == FrameAgreement.AGREES, evidence));
    }

    /** Whether only the hash differs. It may cover a local field, which a restore is not meant to bring back. */
    public boolean mayBeLocal(Inquiry inquiry) {
        return paths.isEmpty() && (statesAgree || DivergentStates.of(inquiry).onlyHashesDiffer());
    }
}
