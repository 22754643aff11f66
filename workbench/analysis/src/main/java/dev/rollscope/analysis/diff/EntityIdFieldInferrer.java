package dev.rollscope.analysis.diff;

import dev.rollscope.model.value.EntityIdNameMatcher;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the field that identifies the entities of a list that has no {@code id}. */
final class EntityIdFieldInferrer {
    private EntityIdFieldInferrer() {}

    /**
     * Prefers a field that is named like an id, then one that pairs the lists with under half the differences that
     * their order gives. Null if there is neither.
     */
    static @Nullable String idField(List<List<Value>> lists, Predicate<String> usable) {
        List<Value> first =
                lists.stream().filter(list -> !list.isEmpty()).findFirst().orElse(List.of());
        if (first.isEmpty() || !(first.getFirst() instanceof StructValue sample)) {
            return null;
        }
        String named = EntityIdNameMatcher.idField(sample);
        if (named != null && usable.test(named) && lists.stream().allMatch(list -> byId(list, named) != null)) {
            return named;
        }
        List<Value> other =
                lists.stream().filter(list -> !list.equals(first)).findFirst().orElse(first);
        long best = differencesByIndex(first, other) / 2;
        String found = null;
        for (int at = 0; at < sample.size() && best > 0; at++) {
            String key = sample.key(at);
            long differences = usable.test(key) && EntityIdNameMatcher.canIdentify(sample.value(at))
                    ? differencesById(first, other, key)
                    : best;
            if (differences < best) {
                best = differences;
                found = key;
            }
        }
        return found;
    }

    private static long differencesByIndex(List<Value> a, List<Value> b) {
        int shared = Math.min(a.size(), b.size());
        return Math.abs(a.size() - b.size())
                + IntStream.range(0, shared)
                        .mapToLong(at -> differences(a.get(at), b.get(at)))
                        .sum();
    }

    private static long differencesById(List<Value> a, List<Value> b, String key) {
        Map<String, Value> own = byId(a, key);
        Map<String, Value> theirs = byId(b, key);
        if (own == null || theirs == null) {
            return Long.MAX_VALUE;
        }
        long differences = 0;
        for (Map.Entry<String, Value> entity : own.entrySet()) {
            Value counterpart = theirs.remove(entity.getKey());
            differences += counterpart == null ? 1 : differences(entity.getValue(), counterpart);
        }
        // A field that pairs fewer than half of the entities is a changing value, not an id.
        return 2 * theirs.size() > b.size() ? Long.MAX_VALUE : differences + theirs.size();
    }

    private static long differences(Value a, Value b) {
        if (a instanceof StructValue x && b instanceof StructValue y) {
            return IntStream.range(0, x.size())
                    .filter(at -> !x.value(at).equals(y.get(x.key(at))))
                    .count();
        }
        return a.equals(b) ? 0 : 1;
    }

    /** Null unless every element has a distinct value for the key. */
    private static @Nullable Map<String, Value> byId(List<Value> list, String key) {
        Map<String, Value> byId = HashMap.newHashMap(list.size());
        for (Value item : list) {
            String id = PathStep.Entity.idOf(item, key);
            if (id == null || byId.put(id, item) != null) {
                return null;
            }
        }
        return byId;
    }
}
