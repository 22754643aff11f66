package dev.rollscope.plugins.diagnosis.signs;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.model.Event;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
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
public record ReadBack(
        Event.Restore restore, Pair pair, List<AttributePath> paths, boolean statesAgree, List<Evidence> evidence) {
    private static final int SHOWN = 3;

    /** Empty if the two agree, or cannot be compared. {@code source} is as in "but ann saved". */
    public static Optional<ReadBack> of(
            Comparison comparison, Side expected, Peer loader, Event.Restore restore, String source) {
        Pair pair = new Pair(expected, Side.restored("restored", loader, restore));
        Contrast contrast = pair.contrast(comparison);
        Contrast.Result result = contrast.judge();
        if (result.overall() != Agreement.DIFFERS) {
            return Optional.empty();
        }
        List<Mismatch> mismatches = contrast.mismatches();
        String loaded = "Loading frame " + restore.frame() + ", " + loader.name() + " read back ";
        List<Evidence> evidence = new ArrayList<>();
        for (Mismatch mismatch : mismatches.subList(0, Math.min(SHOWN, mismatches.size()))) {
            Map<String, Value> values = contrast.describe(mismatch).values();
            evidence.add(Evidence.atFrame(
                            loader,
                            restore.frame() + 1,
                            loaded + mismatch.path() + " as "
                                    + Phrases.value(values.get(pair.b().label())) + ", but " + source + " "
                                    + Phrases.value(values.get(expected.label())) + ".")
                    .about(mismatch.path()));
        }
        if (mismatches.isEmpty()) {
            evidence.add(Evidence.atFrame(
                    loader,
                    restore.frame() + 1,
                    loaded + "the hash " + Phrases.hash(pair.b()) + ", but " + source + " " + Phrases.hash(expected)
                            + "."));
        }
        List<AttributePath> paths = mismatches.stream().map(Mismatch::path).toList();
        return Optional.of(new ReadBack(restore, pair, paths, result.states() == Agreement.AGREES, evidence));
    }

    /** Whether all that differs is a hash, which may cover a local field that no restore is meant to bring back. */
    public boolean mayBeLocal(Inquiry inquiry) {
        return paths.isEmpty() && (statesAgree || FirstStates.of(inquiry).onlyHashesDiffer());
    }
}
