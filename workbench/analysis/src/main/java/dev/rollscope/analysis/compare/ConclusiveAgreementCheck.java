package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PluginApi;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Tells on which frames agreement really rules out the match's difference. A hash that agrees while the states differ
 * is known to miss the difference, so its agreement elsewhere neither dates nor ends the desync. The same goes for
 * states that agree while the hashes differ.
 */
@PluginApi
public record ConclusiveAgreementCheck(Comparison comparison, boolean hashesMiss, boolean statesMiss) {

    public static ConclusiveAgreementCheck of(Comparison comparison) {
        boolean hashesMiss = false;
        boolean statesMiss = false;
        boolean differed = false;
        boolean hashAgreedSince = false;
        int first = comparison.frames().slotFrom(comparison.firstDiffering().orElse(Pass.MAX_FRAME));
        for (int slot = first; slot < comparison.frames().size(); slot++) {
            FrameAgreement hashes = comparison.hashes(slot);
            FrameAgreement states = comparison.states(slot);
            boolean hashAgrees = hashes == FrameAgreement.AGREES
                    && !hashesMiss
                    && !hashAgreedSince
                    && (differed || states == FrameAgreement.DIFFERS)
                    && hashedWhole(comparison, slot);
            hashAgreedSince = (hashAgreedSince || hashAgrees) && states != FrameAgreement.AGREES;
            hashesMiss |= hashAgreedSince && (states == FrameAgreement.DIFFERS || states == FrameAgreement.UNCHECKED);
            differed = (differed || hashes == FrameAgreement.DIFFERS || states == FrameAgreement.DIFFERS)
                    && states != FrameAgreement.AGREES;
            statesMiss |= hashes == FrameAgreement.DIFFERS && states == FrameAgreement.AGREES;
        }
        return new ConclusiveAgreementCheck(comparison, hashesMiss, statesMiss);
    }

    private static boolean hashedWhole(Comparison comparison, int slot) {
        return comparison.settledSides(comparison.frameAt(slot)).stream()
                .noneMatch(side -> side.hash() instanceof Hash.Partial);
    }

    /**
     * Whether the frame at {@code slot} ends the difference on an earlier frame. Every peer that was compared there
     * must be compared here too.
     */
    public boolean ends(long differing, int slot) {
        long frame = comparison.frameAt(slot);
        return agreesAt(slot)
                && comparison.match().peers().stream()
                        .allMatch(peer -> hasResult(peer, frame) || !hasResult(peer, differing));
    }

    private boolean hasResult(Peer peer, long frame) {
        if (comparison.match().judgedByInputs()) {
            return !peer.realInputs(frame, true).isEmpty();
        }
        return peer.settledPass(frame).stream().anyMatch(pass -> peer.hash(pass) != null || peer.state(pass) != null);
    }

    private boolean agreesAt(int slot) {
        boolean hashes = comparison.hashes(slot) == FrameAgreement.AGREES && hashedWhole(comparison, slot);
        return comparison.overall(slot) == FrameAgreement.AGREES
                && (comparison.match().judgedByInputs()
                        || isConclusive(hashes, comparison.states(slot) == FrameAgreement.AGREES));
    }

    private boolean isConclusive(boolean hashes, boolean states) {
        return (hashes || states) && (states || !hashesMiss) && (hashes || !statesMiss);
    }

    /** The last frame before a difference on which two peers that differ there agreed. */
    public OptionalLong lastAgreed(long frame, ComparisonSide a, ComparisonSide b) {
        boolean byInputs = comparison.match().judgedByInputs();
        // Before the first difference everything logged agrees, so it is enough to see what was logged.
        for (int slot = comparison.frames().slotOf(frame) - 1; slot >= 0; slot--) {
            long earlier = comparison.frameAt(slot);
            if (comparison.overall(slot) == FrameAgreement.AGREES
                    && (byInputs || isConclusive(a.peer(), b.peer(), earlier))) {
                return OptionalLong.of(earlier);
            }
        }
        return OptionalLong.empty();
    }

    private boolean isConclusive(Peer one, Peer other, long frame) {
        ComparisonSide a = ComparisonSide.settled(one, frame).orElse(null);
        ComparisonSide b = ComparisonSide.settled(other, frame).orElse(null);
        return a != null
                && b != null
                && isConclusive(isWhole(a.hash()) && isWhole(b.hash()), a.state() != null && b.state() != null);
    }

    private static boolean isWhole(@Nullable Hash hash) {
        return hash != null && !(hash instanceof Hash.Partial);
    }
}
