package dev.rollscope.analysis.compare;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.PeerValuesAtPath;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The states of one frame's sides, each decoded on first use, and the damage found in decoding them. */
final class LazyFrameStates {
    private static final char REPLACEMENT_CHARACTER = '\uFFFD';

    private final Match match;
    private final List<ComparisonSide> sides;
    private final @Nullable Value[] decoded;
    /** The sides whose state cannot be decoded. */
    final BitSet unreadable = new BitSet(0);

    /** The sides whose own record is damaged, so that its hash may be wrong too. */
    final BitSet untrusted = new BitSet(0);

    final List<Problem> problems = new ArrayList<>(0);

    LazyFrameStates(Match match, List<ComparisonSide> sides) {
        this.match = match;
        this.sides = sides;
        decoded = new Value[sides.size()];
    }

    boolean has(int side) {
        return decoded[side] != null;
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

    /**
     * Whether a side has text that is not UTF-8 and that the other lacks, which is then reported. Where both have it,
     * it is a name in another encoding. Where only one has it, it may be damage that replaced anything.
     */
    boolean reportIllegibleText(int side, int other) {
        Set<String> own = illegibleTexts(requireNonNull(get(side)), new LinkedHashSet<>());
        if (!own.isEmpty()) {
            own.removeAll(illegibleTexts(requireNonNull(get(other)), new HashSet<>()));
        }
        if (own.isEmpty()) {
            return false;
        }
        String message =
                "the text " + JsonPrinter.brief(new Value.Text(own.iterator().next()), 40) + " is not UTF-8, and "
                        + sides.get(other).label()
                        + " has no such text, so the states that hold it are not compared; write the log as UTF-8";
        problems.add(sides.get(side).peer().recording().problem(Problem.Severity.DAMAGE, message));
        return true;
    }

    /** Whether only the state that this patch builds on is damaged, so that the record's own hash is still good. */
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

    private static Set<String> illegibleTexts(Value value, Set<String> found) {
        if (value instanceof Value.Text(String text) && text.indexOf(REPLACEMENT_CHARACTER) >= 0) {
            found.add(text);
        } else if (value instanceof Value.Seq seq) {
            seq.items().forEach(item -> illegibleTexts(item, found));
        } else if (value instanceof StructValue struct) {
            for (int at = 0; at < struct.size(); at++) {
                if (struct.key(at).indexOf(REPLACEMENT_CHARACTER) >= 0) {
                    found.add(struct.key(at));
                }
                illegibleTexts(struct.value(at), found);
            }
        }
        return found;
    }

    AttributeDifference describe(ValueMismatch mismatch) {
        AttributePath path = mismatch.path();
        Map<String, Value> values = new LinkedHashMap<>();
        for (int side = 0; side < sides.size(); side++) {
            Value state = get(side);
            Value value = state == null || lacksEntry(mismatch, side) ? null : path.in(state);
            if (value != null) {
                values.put(sides.get(side).label(), value);
            }
        }
        if (mismatch.kind() == ValueMismatch.Kind.ORDER) {
            String field = PeerValuesAtPath.at(
                            path, match.diffSettings().notCompared(), new ArrayList<>(values.values()))
                    .idField();
            values.replaceAll((_, list) -> ids(list, field));
        }
        return new AttributeDifference(path, mismatch.kind(), values);
    }

    /** Whether this side lacks the sequence entry. Its index would otherwise give the entry that moved up. */
    private boolean lacksEntry(ValueMismatch mismatch, int side) {
        AttributePath list =
                mismatch.path().prefix(Math.max(0, mismatch.path().steps().size() - 1));
        IntUnaryOperator length =
                each -> Optional.ofNullable(get(each)).map(list::in).orElse(Value.NULL)
                                instanceof Value.Seq(List<Value> items, ListAlignment.AsSequence _)
                        ? items.size()
                        : -1;
        return mismatch.kind() == ValueMismatch.Kind.MISSING
                && length.applyAsInt(side) >= 0
                && IntStream.range(0, sides.size()).map(length).anyMatch(other -> other > length.applyAsInt(side));
    }

    private static Value ids(Value list, @Nullable String field) {
        if (field == null || !(list instanceof Value.Seq(List<Value> items, ListAlignment _))) {
            return list;
        }
        PathStep key = new PathStep.Key(field);
        return new Value.Seq(
                items.stream().flatMap(item -> Stream.ofNullable(key.in(item))).toList(), ListAlignment.BY_INDEX);
    }
}
