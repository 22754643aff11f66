package dev.rollscope.analysis.compare;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.PeerValuesAtPath;
import dev.rollscope.analysis.diff.ValueDiff;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.StubHashDetector;
import dev.rollscope.model.Hash;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the hashes and states of one frame between any number of sides, decoding as little as it can. For one
 * thread.
 */
@PluginApi
public final class FrameComparator {
    private final Match match;
    private final ToleratedLoggingDifferences conventions;
    private final List<ComparisonSide> sides;
    private final LazyFrameStates decoded;
    /** For each side, the earliest side known to have the same state, which is compared in its place. */
    private final int[] twin;

    private @Nullable RecentDifferingPathHint likelyPath;
    private @Nullable RecentDifferingPathHint differing;

    public FrameComparator(Match match, ToleratedLoggingDifferences conventions, List<ComparisonSide> sides) {
        this.match = match;
        this.conventions = conventions;
        this.sides = sides;
        decoded = new LazyFrameStates(match, sides);
        twin = new int[sides.size()];
        for (int side = 0; side < twin.length; side++) {
            twin[side] = side;
            StateRef state = stateRef(side);
            for (int earlier = side - 1; earlier >= 0 && state != null && twin[side] == side; earlier--) {
                StateRef other = stateRef(earlier);
                twin[side] = other != null && StateRef.sameDigest(state, other) ? twin[earlier] : side;
            }
        }
    }

    /** The hashes and the states, each compared wherever two sides have them. */
    public record Result(FrameAgreement hashes, FrameAgreement states) {
        public FrameAgreement overall() {
            return hashes.worst(states);
        }
    }

    public List<ComparisonSide> sides() {
        return sides;
    }

    /** What could not be decoded so far. */
    public List<Problem> problems() {
        return decoded.problems;
    }

    /** A path on which two sides were seen to differ, if there is one. */
    public @Nullable RecentDifferingPathHint differing() {
        return differing;
    }

    public Result compare() {
        return compare(false, null);
    }

    /**
     * Takes shortcuts on the frames after one that differed, which would otherwise all be decoded.
     *
     * @param hashesSuffice whether differing hashes settle it, without reading the states
     * @param likely a path to try first: if it differs, the rest of the states is not read
     */
    public Result compare(boolean hashesSuffice, @Nullable RecentDifferingPathHint likely) {
        likelyPath = likely;
        FrameAgreement hashes = hashes();
        if (hashes == FrameAgreement.DIFFERS) {
            if (hashesSuffice) {
                return new Result(hashes, states(false));
            }
            // A damaged record can hold a wrong hash, and only decoding its state reveals the damage.
            IntStream.range(0, sides.size()).forEach(this::state);
        }
        FrameAgreement states = states(true);
        return new Result(decoded.untrusted.isEmpty() ? hashes : hashes().worst(FrameAgreement.DAMAGED), states);
    }

    private FrameAgreement hashes() {
        FrameAgreement all = FrameAgreement.NOT_LOGGED;
        for (int b = 1; b < sides.size(); b++) {
            for (int a = 0; a < b; a++) {
                FrameAgreement pair = hashes(a, b);
                all = all.worst(pair);
                if (a + 1 < b
                        && pair == FrameAgreement.AGREES
                        && Objects.equals(sides.get(a).hash(), sides.get(b).hash())) {
                    break;
                }
            }
        }
        return all;
    }

    private FrameAgreement states(boolean decoding) {
        FrameAgreement all = FrameAgreement.NOT_LOGGED;
        for (int b = 1; b < sides.size(); b++) {
            for (int a = 0; a < b; a++) {
                if (twin[a] == a && (twin[b] == b || twin[b] == a)) {
                    boolean logged = stateRef(a) != null && stateRef(b) != null;
                    boolean skipped = logged && !decoding && twin[b] != a;
                    all = all.worst(skipped ? FrameAgreement.UNCHECKED : states(a, b));
                }
            }
        }
        return all;
    }

    public FrameAgreement between(int a, int b) {
        return hashes(a, b).worst(states(a, b));
    }

    public FrameAgreement hashes(int a, int b) {
        Hash x = sides.get(a).hash();
        Hash y = sides.get(b).hash();
        if (x == null || y == null || !hashKind(a).equals(hashKind(b))) {
            return FrameAgreement.NOT_LOGGED;
        }
        StubHashDetector first = peer(a).hashHistory();
        StubHashDetector second = peer(b).hashHistory();
        boolean stub = first.isStubBeside(second) || second.isStubBeside(first);
        if (stub || decoded.untrusted.get(a) || decoded.untrusted.get(b)) {
            return FrameAgreement.NOT_LOGGED;
        }
        boolean same = x.sameAs(y) || first.roundsTo(x, y) || second.roundsTo(y, x);
        return same ? FrameAgreement.AGREES : FrameAgreement.DIFFERS;
    }

    private Peer peer(int side) {
        return sides.get(side).peer();
    }

    private @Nullable StateRef stateRef(int side) {
        return sides.get(side).state();
    }

    private String hashKind(int side) {
        return peer(side).recording().format().hashKind();
    }

    private FrameAgreement states(int a, int b) {
        if (stateRef(a) == null || stateRef(b) == null) {
            return FrameAgreement.NOT_LOGGED;
        }
        boolean readable = !isUnreadable(a) && !isUnreadable(b);
        if (readable && twin[a] == twin[b]) {
            return FrameAgreement.AGREES;
        }
        if (readable && likelyPath != null && !decoded.has(b) && differsAt(likelyPath, a, b)) {
            differing = likelyPath;
            return FrameAgreement.DIFFERS;
        }
        PeerValuesAtPath pair = align(a, b);
        if (pair == null) {
            return isUnreadable(a) || isUnreadable(b) ? FrameAgreement.DAMAGED : FrameAgreement.NOT_LOGGED;
        }
        ValueDiff diff = diff(a, b, pair, 1);
        int replaced = Math.max(a, b);
        if (diff.interchangeable() && twin[replaced] == replaced) {
            int kept = twin[Math.min(a, b)];
            Arrays.setAll(twin, side -> twin[side] == replaced ? kept : twin[side]);
        }
        if (!diff.interchangeable() && (decoded.reportIllegibleText(a, b) || decoded.reportIllegibleText(b, a))) {
            return FrameAgreement.DAMAGED;
        }
        if (diff.mismatches().isEmpty()) {
            return FrameAgreement.AGREES;
        }
        differing = new RecentDifferingPathHint(diff.mismatches().getFirst().path(), peer(a), peer(b));
        return FrameAgreement.DIFFERS;
    }

    private boolean differsAt(RecentDifferingPathHint differingPath, int a, int b) {
        AttributePath path = differingPath.path();
        try {
            Value x = match.states().get(requireNonNull(stateRef(a)), path);
            Value y = match.states().get(requireNonNull(stateRef(b)), path);
            return differingPath.suffices(peer(a), x, peer(b), y)
                    && !diff(a, b, PeerValuesAtPath.at(path, conventions.notCompared(), Arrays.asList(x, y)), 1)
                            .mismatches()
                            .isEmpty();
        } catch (UnreadableException _) {
            // Decoding the whole states reports it.
            return false;
        }
    }

    private ValueDiff diff(int a, int b, PeerValuesAtPath pair, int limit) {
        // If one of the two has no hash, go by the other sides' hashes for the frame.
        FrameAgreement own = hashes(a, b);
        boolean hashesAgree = (own == FrameAgreement.NOT_LOGGED ? hashes() : own) == FrameAgreement.AGREES;
        return conventions.diff(peer(a), peer(b), hashesAgree, pair, limit);
    }

    /** Null unless both states can be read, and both or neither are raw bytes. */
    public @Nullable PeerValuesAtPath align(int a, int b) {
        Value x = state(a);
        Value y = state(b);
        return x == null || y == null || BytesValue.isBlobState(x) != BytesValue.isBlobState(y)
                ? null
                : PeerValuesAtPath.at(AttributePath.ROOT, conventions.notCompared(), Arrays.asList(x, y));
    }

    /** Every path on which two sides differ, in the order of the state. */
    public List<ValueMismatch> mismatches() {
        Map<AttributePath, ValueMismatch> found = new LinkedHashMap<>();
        BinaryOperator<ValueMismatch> preferMissing =
                (old, next) -> next.kind() == ValueMismatch.Kind.MISSING ? next : old;
        for (int b = 1; b < sides.size(); b++) {
            for (int a = 0; a < b; a++) {
                PeerValuesAtPath pair = twin[a] == a && twin[b] == b ? align(a, b) : null;
                if (pair != null) {
                    diff(a, b, pair, ValueDiff.LISTED)
                            .mismatches()
                            .forEach(each -> found.merge(each.path(), each, preferMissing));
                }
            }
        }
        return List.copyOf(found.values());
    }

    /** A mismatch with each side's value there. */
    public AttributeDifference describe(ValueMismatch mismatch) {
        return decoded.describe(mismatch);
    }

    /** The side's state; null if it has none or it cannot be decoded. */
    public @Nullable Value state(int side) {
        return decoded.get(side);
    }

    public boolean isUnreadable(int side) {
        return decoded.unreadable.get(side);
    }
}
