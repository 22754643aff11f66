package dev.rollscope.analysis.compare;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The states of some sides, each decoded when first asked for, and the damage that this has shown. */
final class DecodedStates {
    private final Match match;
    private final List<Side> sides;
    private final @Nullable Value[] decoded;
    private final BitSet unreadable = new BitSet(0);
    private final BitSet untrusted = new BitSet(0);
    private final List<Problem> problems = new ArrayList<>(0);

    DecodedStates(Match match, List<Side> sides) {
        this.match = match;
        this.sides = sides;
        decoded = new Value[sides.size()];
    }

    boolean has(int side) {
        return decoded[side] != null;
    }

    boolean trustsHash(int side) {
        return !untrusted.get(side);
    }

    boolean trustsEveryHash() {
        return untrusted.isEmpty();
    }

    List<Problem> problems() {
        return problems;
    }

    @Nullable
    Value get(int side) {
        StateRef ref = sides.get(side).state();
        if (ref != null && decoded[side] == null && !unreadable.get(side)) {
            try {
                decoded[side] = match.states().get(ref);
            } catch (UnreadableException e) {
                problems.add(e.problem());
                unreadable.set(side);
                untrusted.set(side, !recordIsWhole(ref));
            }
        }
        return decoded[side];
    }

    /** Whether a side has illegible text that the other lacks, which is then reported. */
    boolean doubtsText(int side, int other) {
        Optional<String> text = IllegibleText.onlyIn(requireNonNull(get(side)), requireNonNull(get(other)));
        text.ifPresent(found -> problems.add(new Problem(
                sides.get(side).peer().recording().origin().file(),
                Problem.Place.WHOLE_FILE,
                Problem.Severity.DAMAGE,
                "the text " + Json.brief(new Value.Text(found), 40) + " is not UTF-8, and "
                        + sides.get(other).label()
                        + " has no such text, so the states that hold it are not compared; write the log as UTF-8")));
        return text.isPresent();
    }

    boolean isUnreadable(int side) {
        return unreadable.get(side);
    }

    /** Whether the fault lies in something that the state builds on, which leaves the hash beside it good. */
    private static boolean recordIsWhole(StateRef ref) {
        if (ref.isLost() || ref.base() == null) {
            return ref.isLost();
        }
        try {
            ref.read();
            return true;
        } catch (UnreadableException _) {
            return false;
        }
    }
}
