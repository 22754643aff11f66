package dev.rollscope.plugins.diagnosis.signs;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.diff.Aligned;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Finds the elements that moved, came or went in a list without ids. Such a list is compared by position, which shows
 * one missing element as a difference in all that follow.
 */
final class ListShifts {
    /** What an empty cell of a grid or a pool holds. */
    private static final Set<Value> FILLERS =
            Set.of(Value.NULL, Value.FALSE, new Value.Int(0), new Value.Int(-1), new Value.Real(0), new Value.Text(""));

    private final Pair pair;
    private final AttributePath path;
    private final List<Value> a;
    private final List<Value> b;

    private ListShifts(Pair pair, Aligned list) {
        this.pair = pair;
        path = list.path();
        List<Aligned> elements = list.children();
        a = side(elements, 0);
        b = side(elements, 1);
    }

    /** Empty where position pairs the elements as well as anything would. */
    static Optional<List<Change>> of(Pair pair, Aligned list) {
        return list.sides().stream().allMatch(Value.Seq.class::isInstance)
                ? Optional.of(new ListShifts(pair, list).changes()).filter(changes -> !changes.isEmpty())
                : Optional.empty();
    }

    private static List<Value> side(List<Aligned> elements, int side) {
        return elements.stream()
                .filter(element -> element.sides().get(side) != null)
                .map(element -> shared(element, side))
                .toList();
    }

    /** Without local fields and with keys sorted, so that elements that agree are equal. */
    private static Value shared(Aligned node, int side) {
        Value value = requireNonNull(node.sides().get(side));
        if (node.isLocal()) {
            return Value.NULL;
        }
        if (value instanceof Value.Seq && node.branches()) {
            return new Value.Seq(side(node.children(), side), Alignment.BY_INDEX);
        }
        if (!(value instanceof Struct struct)) {
            return value;
        }
        Struct.Builder fields = Struct.builder();
        for (String key : new TreeSet<>(struct.keys())) {
            Aligned field = node.child(new Step.Key(key));
            if (!field.isLocal()) {
                fields.put(key, shared(field, side));
            }
        }
        return fields.build();
    }

    private List<Change> changes() {
        if (a.size() != b.size()) {
            return a.size() < b.size() ? surplus(pair, b, a) : surplus(pair.swapped(), a, b);
        }
        if (unmatched(a, b).isEmpty()) {
            return a.equals(b) || movesFiller() ? List.of() : List.of(new Change.Reordered(pair, path, a, b));
        }
        return reorderedAndAltered();
    }

    private List<Change> surplus(Pair towardsLonger, List<Value> longer, List<Value> shorter) {
        List<Integer> extra = identity(longer, shorter)
                .map(field -> unmatched(column(longer, field), column(shorter, field)))
                .filter(positions -> positions.size() == longer.size() - shorter.size())
                .orElseGet(() -> unmatched(longer, shorter));
        List<Integer> lone = extra.subList(extra.size() - (longer.size() - shorter.size()), extra.size());
        List<Change> changes = new ArrayList<>();
        for (int position : unmatched(longer, shorter)) {
            AttributePath at = path.child(new Step.Index(position));
            Value element = longer.get(position);
            boolean entity = lone.contains(position) && (element instanceof Struct || element instanceof Value.Seq);
            changes.add(
                    entity
                            ? new Change.Lone(towardsLonger, at, element)
                            : new Change.Altered(towardsLonger, at, null, element));
        }
        return changes;
    }

    /** A piece that moved across a board is a permutation of the cells, and no matter of order. */
    private boolean movesFiller() {
        return IntStream.range(0, a.size())
                .filter(position -> !a.get(position).equals(b.get(position)))
                .mapToObj(a::get)
                .filter(FILLERS::contains)
                .anyMatch(filler -> a.indexOf(filler) != a.lastIndexOf(filler));
    }

    /** Elements that were handled in another order may already hold other values. */
    private List<Change> reorderedAndAltered() {
        String field = identity(a, b).orElse(null);
        if (field == null || column(a, field).equals(column(b, field))) {
            return List.of();
        }
        List<Value> idsOfA = column(a, field);
        List<Value> idsOfB = column(b, field);
        List<Change> changes = new ArrayList<>(List.of(new Change.Reordered(pair, path, idsOfA, idsOfB)));
        for (int position : unmatched(b, a)) {
            Value counterpart = a.get(idsOfA.indexOf(idsOfB.get(position)));
            changes.add(new Change.Altered(pair, path.child(new Step.Index(position)), counterpart, b.get(position)));
        }
        return changes;
    }

    /**
     * A field that tells the elements apart and names each of {@code some} in {@code all}. If one does so without any
     * element having moved, that is the plainer reading.
     */
    private static Optional<String> identity(List<Value> all, List<Value> some) {
        if (!(all.getFirst() instanceof Struct first)) {
            return Optional.empty();
        }
        return first.keys().stream()
                .filter(field -> identifies(column(all, field)) && identifies(column(some, field)))
                .filter(field -> new HashSet<>(column(all, field)).containsAll(column(some, field)))
                .min(Comparator.comparing(field -> !column(all, field).equals(column(some, field))));
    }

    private static boolean identifies(List<Value> column) {
        return column.stream().allMatch(id -> id instanceof Value.Int || id instanceof Value.Text)
                && new HashSet<>(column).size() == column.size();
    }

    private static List<Value> column(List<Value> elements, String field) {
        Step key = new Step.Key(field);
        return elements.stream()
                .map(element -> Objects.requireNonNullElse(key.in(element), Value.NULL))
                .toList();
    }

    /** The positions of the elements for which the other list has no equal left. */
    private static List<Integer> unmatched(List<Value> own, List<Value> other) {
        Map<Value, Integer> left = new HashMap<>();
        other.forEach(element -> left.merge(element, 1, Integer::sum));
        List<Integer> positions = new ArrayList<>();
        for (int position = 0; position < own.size(); position++) {
            if (left.merge(own.get(position), -1, Integer::sum) < 0) {
                positions.add(position);
            }
        }
        return positions;
    }
}
