package dev.rollscope.model.value;

import org.jspecify.annotations.Nullable;

/** RFC 7386. The result shares every untouched subtree with the base. */
public final class MergePatch {
    private MergePatch() {}

    public static Value apply(@Nullable Value base, Value patch) {
        if (!(patch instanceof Struct changes)) {
            return patch;
        }
        Struct before = base instanceof Struct struct ? struct : Struct.EMPTY;
        Struct.Builder after = Struct.builder();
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
