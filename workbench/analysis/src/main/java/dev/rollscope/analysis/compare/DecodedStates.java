package dev.rollscope.analysis.compare;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The states of some sides, each decoded when first asked for, and the damage that this has shown. */
public final class DecodedStates {
    private final Match match;
    private final List<ComparisonSide> sides;
    private final @Nullable Value[] decoded;
    private final BitSet unreadable = new BitSet(0);
    private final BitSet untrusted = new BitSet(0);
    private final List<Problem> problems = new ArrayList<>(0);

    DecodedStates(Match match, List<ComparisonSide> sides) {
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

    public @Nullable Value get(int side) {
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
    boolean reportIllegibleText(int side, int other) {
        Optional<String> text = IllegibleText.onlyIn(requireNonNull(get(side)), requireNonNull(get(other)));
        text.ifPresent(found -> problems.add(new Problem(
                sides.get(side).peer().recording().origin().file(),
                Problem.Place.WHOLE_FILE,
                Problem.Severity.DAMAGE,
                "the text " + JsonPrinter.brief(new Value.Text(found), 40) + " is not UTF-8, and "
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

    /**
     * Text that held bytes which are not UTF-8. Where both peers have the same, it is a name in another encoding. Where
     * only one has it, the bytes may be damage that took the place of anything.
     */
    private static final class IllegibleText {
        private static final char REPLACEMENT = '\uFFFD';

        private IllegibleText() {}

        /** Some such text that {@code state} has and {@code other} lacks. */
        static Optional<String> onlyIn(Value state, Value other) {
            Set<String> own = in(state);
            if (!own.isEmpty()) {
                own.removeAll(in(other));
            }
            return own.stream().findFirst();
        }

        private static Set<String> in(Value state) {
            Set<String> found = new LinkedHashSet<>();
            collect(state, found);
            return found;
        }

        private static void collect(Value value, Set<String> found) {
            if (value instanceof Value.Text(String text)) {
                note(text, found);
            } else if (value instanceof Value.Seq seq) {
                seq.items().forEach(item -> collect(item, found));
            } else if (value instanceof StructValue struct) {
                for (int at = 0; at < struct.size(); at++) {
                    note(struct.key(at), found);
                    collect(struct.value(at), found);
                }
            }
        }

        private static void note(String text, Set<String> found) {
            if (text.indexOf(REPLACEMENT) >= 0) {
                found.add(text);
            }
        }
    }
}
