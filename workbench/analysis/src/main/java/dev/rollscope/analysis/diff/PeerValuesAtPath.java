package dev.rollscope.analysis.diff;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.PluginApi;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.BytesValue;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that several sides have at one path, whose children can be listed in pairs. A null side lacks the path.
 */
@PluginApi
public record PeerValuesAtPath(
        AttributePath path, AttributePathPatternMatcher ignored, boolean markedLocal, List<@Nullable Value> sides) {

    /** Values that were found at {@code path}, with ignore rules that start at the root. */
    public static PeerValuesAtPath at(
            AttributePath path, AttributePathPatternMatcher ignoredFromRoot, List<@Nullable Value> sides) {
        AttributePathPatternMatcher ignored = ignoredFromRoot;
        for (PathStep step : path.steps()) {
            ignored = ignored.step(step);
        }
        return new PeerValuesAtPath(path, ignored, false, sides);
    }

    /** Whether it is shown but not compared. */
    public boolean isLocal() {
        return markedLocal || ignored.covered();
    }

    /** Whether every side that has the path holds the same kind of container. */
    public boolean branches() {
        return allAre(StructValue.class) || allAre(Value.Seq.class) || allAre(BytesValue.class);
    }

    public PeerValuesAtPath child(PathStep step) {
        List<@Nullable Value> values = new ArrayList<>(sides.size());
        for (Value side : sides) {
            values.add(side == null ? null : step.in(side));
        }
        return child(step, values);
    }

    private PeerValuesAtPath child(PathStep step, List<@Nullable Value> values) {
        boolean marked = markedLocal;
        for (Value side : sides) {
            marked |= step instanceof PathStep.Key(String key)
                    && side instanceof StructValue struct
                    && struct.isLocal(key);
        }
        return new PeerValuesAtPath(path.child(step), ignored.step(step), marked, values);
    }

    public List<PeerValuesAtPath> children() {
        if (allAre(StructValue.class)) {
            Set<String> keys = new LinkedHashSet<>();
            present(StructValue.class).forEach(struct -> keys.addAll(struct.keys()));
            return keys.stream().map(key -> child(new PathStep.Key(key))).toList();
        }
        if (allAre(BytesValue.class)) {
            return byIndex(
                    present(BytesValue.class).mapToInt(BytesValue::start).min().orElse(0),
                    present(BytesValue.class).mapToInt(BytesValue::end).max().orElse(0));
        }
        if (!allAre(Value.Seq.class)) {
            return List.of();
        }
        List<PeerValuesAtPath> entities = entities();
        if (entities != null) {
            return entities;
        }
        int longest = lists().stream().mapToInt(List::size).max().orElse(0);
        return alignment() instanceof ListAlignment.AsSequence ? fromBothEnds(longest) : byIndex(0, longest);
    }

    /**
     * A shortcut for two lists of the same entities in the same order: the {@link #children} that are unequal. Null for
     * any other values.
     */
    public @Nullable List<PeerValuesAtPath> unequalEntities() {
        if (!(sides.get(0) instanceof Value.Seq a && sides.get(1) instanceof Value.Seq b)
                || a.items().size() != b.items().size()) {
            return null;
        }
        String field = idField();
        if (field == null) {
            return null;
        }
        Set<String> ids = HashSet.newHashSet(a.items().size());
        List<PeerValuesAtPath> unequal = new ArrayList<>();
        for (int at = 0; at < a.items().size(); at++) {
            Value x = a.items().get(at);
            Value y = b.items().get(at);
            String id = PathStep.Entity.idOf(x, field);
            if (id == null || !ids.add(id)) {
                return null;
            }
            if (!x.equals(y)) {
                if (!id.equals(PathStep.Entity.idOf(y, field))) {
                    return null;
                }
                unequal.add(child(new PathStep.Entity(field, id), Arrays.asList(x, y)));
            }
        }
        return unequal;
    }

    /** The ids in one side's list that are compared, in that side's order; empty unless it aligns by key. */
    public List<String> entityOrder(int side) {
        String field = idField();
        if (field == null || !(sides.get(side) instanceof Value.Seq seq)) {
            return List.of();
        }
        return seq.items().stream()
                .flatMap(item -> Stream.ofNullable(PathStep.Entity.idOf(item, field)))
                .filter(id -> !ignored.step(new PathStep.Entity(field, id)).covered())
                .toList();
    }

    /** A lazy list: the children of a map of a million tiles would take many times the state's memory. */
    private List<PeerValuesAtPath> byIndex(int from, int to) {
        return new AbstractList<>() {
            @Override
            public PeerValuesAtPath get(int index) {
                return child(new PathStep.Index(from + Objects.checkIndex(index, size())));
            }

            @Override
            public int size() {
                return to - from;
            }
        };
    }

    /** The field by which a list's entities are paired, or null. A local field is never used. */
    public @Nullable String idField() {
        if (!allAre(Value.Seq.class) || !(alignment() instanceof ListAlignment.ByKey(String declared))) {
            return null;
        }
        List<List<Value>> lists = lists();
        Predicate<String> usable = key -> !ignored.anyElement().key(key).covered();
        boolean infers = alignment().equals(ListAlignment.BY_ID)
                && lists.stream()
                        .noneMatch(list -> !list.isEmpty() && PathStep.Entity.idOf(list.getFirst(), declared) != null)
                && !ignoresByIndex(lists);
        String field = infers ? EntityIdFieldInferrer.idField(lists, usable) : declared;
        return field != null && usable.test(field) ? field : null;
    }

    /** Whether a pattern such as {@code units[0].anim} applies, which works only if the list is paired by index. */
    private boolean ignoresByIndex(List<List<Value>> lists) {
        int longest = ignored.isEmpty()
                ? 0
                : lists.stream().mapToInt(List::size).max().orElse(0);
        return IntStream.range(0, longest)
                .anyMatch(index -> !ignored.step(new PathStep.Index(index)).equals(ignored.anyElement()));
    }

    /** Null unless every element of every side has a distinct key. */
    private @Nullable List<PeerValuesAtPath> entities() {
        String field = idField();
        if (field == null) {
            return null;
        }
        Map<String, @Nullable Value[]> byId = new LinkedHashMap<>();
        for (int side = 0; side < sides.size(); side++) {
            for (Value item : sides.get(side) instanceof Value.Seq seq ? seq.items() : List.<Value>of()) {
                String id = PathStep.Entity.idOf(item, field);
                if (id == null) {
                    return null;
                }
                @Nullable Value[] values = byId.computeIfAbsent(id, _ -> new Value[sides.size()]);
                if (values[side] != null) {
                    return null;
                }
                values[side] = item;
            }
        }
        List<PeerValuesAtPath> children = new ArrayList<>(byId.size());
        byId.forEach((id, values) -> children.add(child(new PathStep.Entity(field, id), Arrays.asList(values))));
        return children;
    }

    /** Pairs the common tail from the end, and the entries before it by index. */
    private List<PeerValuesAtPath> fromBothEnds(int longest) {
        List<List<Value>> lists = lists();
        int shortest = lists.stream().mapToInt(List::size).min().orElse(0);
        int tail = 0;
        while (tail < shortest && endAlike(lists, tail)) {
            tail++;
        }
        List<PeerValuesAtPath> children = new ArrayList<>();
        for (int index = 0; index < longest; index++) {
            List<@Nullable Value> values = new ArrayList<>();
            for (Value side : sides) {
                List<Value> items = side instanceof Value.Seq seq ? seq.items() : List.of();
                boolean inTail = index >= longest - tail;
                int own = inTail ? index - longest + items.size() : index;
                values.add(own >= 0 && (inTail || own < items.size() - tail) ? items.get(own) : null);
            }
            children.add(child(new PathStep.Index(index), values));
        }
        return children;
    }

    private static boolean endAlike(List<List<Value>> lists, int fromEnd) {
        Value first = lists.getFirst().reversed().get(fromEnd);
        return lists.stream().allMatch(items -> items.reversed().get(fromEnd).equals(first));
    }

    private List<List<Value>> lists() {
        return present(Value.Seq.class).map(Value.Seq::items).toList();
    }

    private ListAlignment alignment() {
        return present(Value.Seq.class).findFirst().orElseThrow().alignment();
    }

    private boolean allAre(Class<? extends Value> type) {
        boolean any = false;
        for (Value side : sides) {
            if (side != null && !type.isInstance(side)) {
                return false;
            }
            any |= side != null;
        }
        return any;
    }

    private <T extends Value> Stream<T> present(Class<T> type) {
        return sides.stream().filter(type::isInstance).map(side -> requireNonNull(type.cast(side)));
    }
}
