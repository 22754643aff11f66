package dev.rollscope.adapters.godot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something for each of the most recent ticks. */
final class TickRing<T> {
    private final long[] ticks;
    private final List<@Nullable T> items;

    /** The capacity is a power of two. */
    TickRing(int capacity) {
        ticks = new long[capacity];
        items = new ArrayList<>(Collections.<@Nullable T>nCopies(capacity, null));
    }

    void put(long tick, T item) {
        ticks[slot(tick)] = tick;
        items.set(slot(tick), item);
    }

    @Nullable
    T find(long tick) {
        return ticks[slot(tick)] == tick ? items.get(slot(tick)) : null;
    }

    private int slot(long tick) {
        return (int) tick & (ticks.length - 1);
    }
}
