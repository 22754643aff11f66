package dev.rollscope.analysis.calls;

import dev.rollscope.analysis.calls.CallDifference.Kind;
import dev.rollscope.analysis.calls.CallDifference.Style;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.model.Feature;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks back from a divergence for traces that differ while the states do not, as they do when a generator is not in
 * the state.
 *
 * @param lead the difference to start from: the divergence's own, or an earlier one from which that follows
 * @param aside an earlier difference that is not known to have led to the divergence
 */
public record EarlierCallSearch(
        @Nullable CallDifference lead, @Nullable CallDifference aside) {
    private static final int MAX_FRAMES = 4_096;

    /** A pass's trace is read together with its state. */
    private static final long MAX_BYTES = 16 << 20;

    private static final int BYTES_PER_CALL = 32;

    public static EarlierCallSearch before(Comparison comparison, CallTraceDiff divergent, List<String> peers) {
        CallDifference own = divergent.difference().orElse(null);
        CallDifference earliest = null;
        boolean unbroken = !divergent.showsAgreement();
        int end = comparison.match().anyHolds(Feature.PROBES)
                ? comparison.frames().slotOf(divergent.frame())
                : 0;
        long bytes = 0;
        for (int slot = end - 1; slot >= Math.max(0, end - MAX_FRAMES) && bytes < MAX_BYTES; slot--) {
            CallTraceDiff diff = CallTraceDiff.settled(comparison, comparison.frameAt(slot), peers);
            if (diff.showsAgreement()) {
                if (earliest != null || !diff.hasLines()) {
                    break;
                }
                unbroken = false;
            }
            earliest = diff.difference().orElse(earliest);
            for (ComparisonSide side : comparison.settledSides(diff.frame())) {
                bytes += (long) BYTES_PER_CALL * diff.calls()
                        + (side.state() == null ? 0 : side.state().byteLength());
            }
        }
        if (earliest == null || earliest.style() == Style.PROBE) {
            return new EarlierCallSearch(own, null);
        }
        // Calls that agree in value before the frame's own difference show that nothing had shifted yet.
        boolean follows =
                own == null || (own.kind() == Kind.VALUE && (own.index() == 0 || earliest.style() == Style.DRAW));
        return unbroken && follows ? new EarlierCallSearch(earliest, null) : new EarlierCallSearch(own, earliest);
    }
}
