package dev.rollscope.model.value;

import org.jspecify.annotations.Nullable;

/** RFC 7386. The result shares every untouched subtree with the base. */
public final class JsonMergePatch {
    private JsonMergePatch() {}

    public static Value apply(@Nullable Value base, Value patch) {
        if (!(patch instanceof StructValue changes)) {
            return patch;
        }
        StructValue before = base instanceof StructValue struct ? struct : StructValue.EMPTY;
        StructValue.Builder after = StructValue.builder();
        for (int i = 0; i < before.size(); i++) {
            Value change = changes.get(before.key(i));
            if (change == null) {
                after.put(before.key(i), before.value(i));
            } else if (!(change instanceof Value.Null)) {
                after.put(before.key(i), apply(before.value(i), change));
            }
        }
        for (int i = 0; i < changes.size(); i++) {
            if (before.get(changes.key(i)) == null && !(changes.value(i) instanceof Value.Null)) {
                after.put(changes.key(i), apply(null, changes.value(i)));
            }
        }
        return after.build();
    }
}
