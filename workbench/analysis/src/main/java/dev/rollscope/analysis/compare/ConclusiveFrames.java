package dev.rollscope.analysis.compare;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Pass;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Says on which frames agreement rules the match's difference out. A hash that agrees while the states differ is known
 * to miss it, so its agreement elsewhere neither dates nor ends the desync. The same goes for states beside a hash.
 */
public record ConclusiveFrames(Comparison comparison, boolean hashesMiss, boolean statesMiss) {

    public static ConclusiveFrames of(Comparison comparison) {
        boolean hashesMiss = false;
        boolean statesMiss = false;
        boolean differed = false;
        boolean hashAgreedSince = false;
        int first = comparison.frames().slotFrom(comparison.firstDiffering().orElse(Pass.MAX_FRAME));
        for (int slot = first; slot < comparison.frames().size(); slot++) {
            Agreement hashes = comparison.hashes(slot);
            Agreement states = comparison.states(slot);
            boolean hashAgrees = hashes == Agreement.AGREES
                    && !hashesMiss
                    && !hashAgreedSince
                    && (differed || states == Agreement.DIFFERS)
                    && hashedWhole(comparison, slot);
            hashAgreedSince = (hashAgreedSince || hashAgrees) && states != Agreement.AGREES;
            hashesMiss |= hashAgreedSince && (states == Agreement.DIFFERS || states == Agreement.UNCHECKED);
            differed = (differed || hashes == Agreement.DIFFERS || states == Agreement.DIFFERS)
                    && states != Agreement.AGREES;
            statesMiss |= hashes == Agreement.DIFFERS && states == Agreement.AGREES;
        }
        return new ConclusiveFrames(comparison, hashesMiss, statesMiss);
    }

    private static boolean hashedWhole(Comparison comparison, int slot) {
        return Side.settled(comparison.match(), comparison.frames().at(slot)).stream()
                .noneMatch(side -> side.hash() instanceof Hash.Partial);
    }

    /** Whether a frame shows that the difference on an earlier one is over: not if a peer that may be the odd one is absent. */
    public boolean ends(long differing, int slot) {
        long frame = comparison.frames().at(slot);
        return agreesAt(slot)
                && comparison.match().peers().stream()
                        .allMatch(peer -> hasResult(peer, frame) || !hasResult(peer, differing));
    }

    private boolean hasResult(Peer peer, long frame) {
        return comparison.match().judgedByInputs()
                ? !peer.realInputs(frame, true).isEmpty()
                : peer.settledPass(frame).stream()
                        .anyMatch(pass -> peer.hash(pass) != null || peer.state(pass) != null);
    }

    private boolean agreesAt(int slot) {
        return comparison.overall(slot) == Agreement.AGREES
                && (comparison.match().judgedByInputs()
                        || tells(
                                comparison.hashes(slot) == Agreement.AGREES && hashedWhole(comparison, slot),
                                comparison.states(slot) == Agreement.AGREES));
    }

    private boolean tells(boolean hashes, boolean states) {
        return (hashes || states) && (states || !hashesMiss) && (hashes || !statesMiss);
    }

    /** The last frame before a difference on which two peers that differ there agreed. */
    public OptionalLong lastAgreed(long frame, Side a, Side b) {
        boolean byInputs = comparison.match().judgedByInputs();
        // Every frame before the first difference agrees in whatever two peers logged of it, so nothing is decoded.
        for (int slot = comparison.frames().slotOf(frame) - 1; slot >= 0; slot--) {
            long earlier = comparison.frames().at(slot);
            OptionalInt x = a.peer().settledPass(earlier);
            OptionalInt y = b.peer().settledPass(earlier);
            if (comparison.overall(slot) == Agreement.AGREES
                    && (byInputs
                            || (x.isPresent()
                                    && y.isPresent()
                                    && tells(Side.of(a.peer(), x.getAsInt()), Side.of(b.peer(), y.getAsInt()))))) {
                return OptionalLong.of(earlier);
            }
        }
        return OptionalLong.empty();
    }

    private boolean tells(Side a, Side b) {
        return tells(isWhole(a.hash()) && isWhole(b.hash()), a.state() != null && b.state() != null);
    }

    private static boolean isWhole(@Nullable Hash hash) {
        return hash != null && !(hash instanceof Hash.Partial);
    }
}
