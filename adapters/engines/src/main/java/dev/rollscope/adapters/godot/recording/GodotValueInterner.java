package dev.rollscope.adapters.godot.recording;

import java.util.HashMap;
import java.util.Map;

/** Shares equal values. It forgets now and then, so that analog input cannot make it grow without bound. */
final class GodotValueInterner<T> {
    private static final int CAPACITY = 16_384;

    private final Map<T, T> known = new HashMap<>();

    T share(T value) {
        if (known.size() == CAPACITY) {
            known.clear();
        }
        T earlier = known.putIfAbsent(value, value);
        return earlier == null ? value : earlier;
    }
}
