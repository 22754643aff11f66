package dev.rollscope.model.value;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A long list of entities, which builds an index by id once it has been searched several times. */
final class EntityListWithIdIndex extends AbstractList<Value> implements RandomAccess {
    private static final int SHORTEST = 512;
    private static final int SCANS = 16;

    private final List<Value> items;
    private final String field;
    private int scans;
    private @Nullable Map<String, Value> byId;

    private EntityListWithIdIndex(List<Value> items, String field) {
        this.items = items;
        this.field = field;
    }

    static List<Value> wrapIfLong(List<Value> items, ListAlignment alignment) {
        return items.size() >= SHORTEST
                        && alignment instanceof ListAlignment.ByKey key
                        && !(items instanceof EntityListWithIdIndex)
                ? new EntityListWithIdIndex(items, key.field())
                : items;
    }

    /** Null while scanning is still cheaper, or if the list is not aligned by that field. */
    synchronized @Nullable Map<String, Value> indexBy(String wanted) {
        if (!field.equals(wanted)) {
            return null;
        }
        if (byId == null && ++scans > SCANS) {
            byId = HashMap.newHashMap(items.size());
            for (Value item : items) {
                String id = PathStep.Entity.idOf(item, field);
                if (id != null) {
                    byId.putIfAbsent(id, item);
                }
            }
        }
        return byId;
    }

    @Override
    public Value get(int index) {
        return items.get(index);
    }

    @Override
    public int size() {
        return items.size();
    }
}
