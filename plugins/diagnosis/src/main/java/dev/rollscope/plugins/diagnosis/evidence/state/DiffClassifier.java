package dev.rollscope.plugins.diagnosis.evidence.state;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.diff.PeerValuesAtPath;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.diagnosis.evidence.AttributePathGeneralizer;
import dev.rollscope.plugins.diagnosis.evidence.ComparedPassPair;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Classifies a pair's mismatches as differing values, extra entities or reordered lists. */
final class DiffClassifier {
    private final ComparedPassPair pair;
    private final Map<AttributePath, Boolean> shiftedLists = new HashMap<>();
    private final Set<ClassifiedStateDifference> found = new LinkedHashSet<>();

    private DiffClassifier(ComparedPassPair pair) {
        this.pair = pair;
    }

    static List<ClassifiedStateDifference> of(
            ComparedPassPair pair, PeerValuesAtPath root, List<ValueMismatch> mismatches) {
        DiffClassifier classifier = new DiffClassifier(pair);
        mismatches.forEach(mismatch -> classifier.read(root, mismatch));
        return List.copyOf(classifier.found);
    }

    private void read(PeerValuesAtPath root, ValueMismatch mismatch) {
        PeerValuesAtPath parent = root;
        PeerValuesAtPath node = root;
        for (PathStep step : mismatch.path().steps()) {
            if (step instanceof PathStep.Index && isShifted(node)) {
                return;
            }
            parent = node;
            node = node.child(step);
        }
        Value a = node.sides().get(0);
        Value b = node.sides().get(1);
        if (mismatch.kind() == ValueMismatch.Kind.ORDER) {
            found.add(new ClassifiedStateDifference.Reordered(pair, node.path(), ids(node, 0), ids(node, 1)));
        } else if (b != null && isEntity(parent, node, b, a)) {
            found.add(new ClassifiedStateDifference.ExtraEntity(pair, node.path(), b));
        } else if (a != null && isEntity(parent, node, a, b)) {
            found.add(new ClassifiedStateDifference.ExtraEntity(pair.swapped(), node.path(), a));
        } else {
            found.add(new ClassifiedStateDifference.ValueDiffers(pair, node.path(), a, b));
        }
    }

    private boolean isShifted(PeerValuesAtPath list) {
        return shiftedLists.computeIfAbsent(list.path(), _ -> {
            List<ClassifiedStateDifference> shifts = ListShiftFinder.of(pair, list);
            found.addAll(shifts);
            return !shifts.isEmpty();
        });
    }

    private static List<Value> ids(PeerValuesAtPath list, int side) {
        return list.entityOrder(side).stream()
                .<Value>map(id -> id.matches("-?[0-9]{1,18}") ? new Value.Int(Long.parseLong(id)) : new Value.Text(id))
                .toList();
    }

    /** Tells a missing entity from a missing optional field: an entity has an id, or is one of many alike. */
    private static boolean isEntity(
            PeerValuesAtPath parent, PeerValuesAtPath node, Value present, @Nullable Value other) {
        if (node.path().steps().isEmpty()) {
            return false;
        }
        PathStep step = node.path().steps().getLast();
        if (step instanceof PathStep.Key(String key)) {
            return other == null && (AttributePathGeneralizer.isId(key) || isOneOfMany(parent, key, present));
        }
        return step instanceof PathStep.Entity
                ? other == null
                : present instanceof StructValue && other instanceof Value.Null;
    }

    /** Sibling lists are usually unrelated, unless their keys are numbered. */
    private static boolean isOneOfMany(PeerValuesAtPath parent, String key, Value present) {
        boolean mayBeEntity = present instanceof StructValue
                || (present instanceof Value.Seq && AttributePathGeneralizer.endsInDigit(key));
        return mayBeEntity
                && parent.children().stream()
                        .filter(child -> !child.isLocal())
                        .flatMap(child -> child.sides().stream())
                        .allMatch(value -> value == null || value.getClass() == present.getClass());
    }

    /**
     * Finds the elements that were moved, added or removed in a list without ids. Such a list is compared by position,
     * so
     * one missing element would otherwise show as a difference in all that follow.
     */
    private record ListShiftFinder(ComparedPassPair pair, AttributePath path, List<Value> a, List<Value> b) {
        /** What an empty cell of a grid or a pool holds. */
        private static final Set<Value> FILLERS = Set.of(
                Value.NULL, Value.FALSE, new Value.Int(0), new Value.Int(-1), new Value.Real(0), new Value.Text(""));

        /** Empty if pairing the elements by position is already the best explanation. */
        static List<ClassifiedStateDifference> of(ComparedPassPair pair, PeerValuesAtPath list) {
            if (!list.sides().stream().allMatch(Value.Seq.class::isInstance)) {
                return List.of();
            }
            List<PeerValuesAtPath> elements = list.children();
            return new ListShiftFinder(pair, list.path(), side(elements, 0), side(elements, 1)).changes();
        }

        private static List<Value> side(List<PeerValuesAtPath> elements, int side) {
            return elements.stream()
                    .filter(element -> element.sides().get(side) != null)
                    .map(element -> comparable(element, side))
                    .toList();
        }

        /** Without local fields and with keys sorted, so that elements that agree are equal. */
        private static Value comparable(PeerValuesAtPath node, int side) {
            Value value = requireNonNull(node.sides().get(side));
            if (node.isLocal()) {
                return Value.NULL;
            }
            if (value instanceof Value.Seq && node.branches()) {
                return new Value.Seq(side(node.children(), side), ListAlignment.BY_INDEX);
            }
            if (!(value instanceof StructValue struct)) {
                return value;
            }
            StructValue.Builder fields = StructValue.builder();
            for (String key : new TreeSet<>(struct.keys())) {
                PeerValuesAtPath field = node.child(new PathStep.Key(key));
                if (!field.isLocal()) {
                    fields.put(key, comparable(field, side));
                }
            }
            return fields.build();
        }

        private List<ClassifiedStateDifference> changes() {
            if (a.size() != b.size()) {
                return a.size() < b.size() ? surplus(pair, b, a) : surplus(pair.swapped(), a, b);
            }
            if (unmatched(a, b).isEmpty()) {
                return a.equals(b) || movesFiller()
                        ? List.of()
                        : List.of(new ClassifiedStateDifference.Reordered(pair, path, a, b));
            }
            return reorderedAndAltered();
        }

        private List<ClassifiedStateDifference> surplus(
                ComparedPassPair towardsLonger, List<Value> longer, List<Value> shorter) {
            List<Integer> extra = idField(longer, shorter)
                    .map(field -> unmatched(column(longer, field), column(shorter, field)))
                    .filter(positions -> positions.size() == longer.size() - shorter.size())
                    .orElseGet(() -> unmatched(longer, shorter));
            List<Integer> surplus = extra.subList(extra.size() - (longer.size() - shorter.size()), extra.size());
            List<ClassifiedStateDifference> diffs = new ArrayList<>();
            for (int position : unmatched(longer, shorter)) {
                AttributePath at = path.child(new PathStep.Index(position));
                Value element = longer.get(position);
                if (surplus.contains(position) && (element instanceof StructValue || element instanceof Value.Seq)) {
                    diffs.add(new ClassifiedStateDifference.ExtraEntity(towardsLonger, at, element));
                } else {
                    diffs.add(new ClassifiedStateDifference.ValueDiffers(towardsLonger, at, null, element));
                }
            }
            return diffs;
        }

        /** A piece that moved on a board permutes the cells, but that is not an ordering bug. */
        private boolean movesFiller() {
            return IntStream.range(0, a.size())
                    .filter(position -> !a.get(position).equals(b.get(position)))
                    .mapToObj(a::get)
                    .filter(FILLERS::contains)
                    .anyMatch(filler -> a.indexOf(filler) != a.lastIndexOf(filler));
        }

        /** Elements that were handled in another order may already hold other values. */
        private List<ClassifiedStateDifference> reorderedAndAltered() {
            String field = idField(a, b).orElse(null);
            if (field == null || column(a, field).equals(column(b, field))) {
                return List.of();
            }
            List<Value> idsOfA = column(a, field);
            List<Value> idsOfB = column(b, field);
            List<ClassifiedStateDifference> diffs =
                    new ArrayList<>(List.of(new ClassifiedStateDifference.Reordered(pair, path, idsOfA, idsOfB)));
            for (int position : unmatched(b, a)) {
                Value counterpart = a.get(idsOfA.indexOf(idsOfB.get(position)));
                diffs.add(new ClassifiedStateDifference.ValueDiffers(
                        pair, path.child(new PathStep.Index(position)), counterpart, b.get(position)));
            }
            return diffs;
        }

        /**
         * An id field by which each of {@code some} is found in {@code all}; if possible one under which none moved.
         */
        private static Optional<String> idField(List<Value> all, List<Value> some) {
            if (!(all.getFirst() instanceof StructValue first)) {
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
            PathStep key = new PathStep.Key(field);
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
}
