package dev.rollscope.analysis.diff;

import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.DecodedStates;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One path on which sides differ.
 *
 * @param values by side, leaving out those that lack the path; for an order, each side's ids
 */
public record AttributeDifference(AttributePath path, ValueMismatch.Kind kind, Map<String, Value> values) {
    public static AttributeDifference of(ValueMismatch mismatch, List<ComparisonSide> sides, DecodedStates states) {
        Map<String, Value> values = new LinkedHashMap<>();
        for (int side = 0; side < sides.size(); side++) {
            Value state = states.get(side);
            Value value = state == null || lacksEntry(mismatch, side, sides.size(), states)
                    ? null
                    : mismatch.path().in(state);
            if (value != null) {
                values.put(sides.get(side).label(), value);
            }
        }
        if (mismatch.kind() == ValueMismatch.Kind.ORDER) {
            String field = AlignedValues.at(
                            mismatch.path(), sides.getFirst().peer().rules().mask(), new ArrayList<>(values.values()))
                    .idField();
            values.replaceAll((_, list) -> ids(list, field));
        }
        return new AttributeDifference(mismatch.path(), mismatch.kind(), values);
    }

    /** In a sequence, the shorter side has a later entry at the index of the one that it lacks. */
    private static boolean lacksEntry(ValueMismatch mismatch, int side, int sides, DecodedStates states) {
        AttributePath list =
                mismatch.path().prefix(Math.max(0, mismatch.path().steps().size() - 1));
        IntUnaryOperator length =
                each -> Optional.ofNullable(states.get(each)).map(list::in).orElse(Value.NULL)
                                instanceof Value.Seq(List<Value> items, ListAlignment.AsSequence _)
                        ? items.size()
                        : -1;
        return mismatch.kind() == ValueMismatch.Kind.MISSING
                && length.applyAsInt(side) >= 0
                && IntStream.range(0, sides).map(length).anyMatch(other -> other > length.applyAsInt(side));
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
