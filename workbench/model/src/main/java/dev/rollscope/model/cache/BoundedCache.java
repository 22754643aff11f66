package dev.rollscope.model.cache;

import dev.rollscope.model.PluginApi;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A cache that drops its least recently used entries once their total weight passes a budget. Thread-safe, and a hit
 * takes no lock. docs/performance.md says why this is not Caffeine.
 */
@PluginApi
public final class BoundedCache<K, V> {
    private static final class Entry<K, V> implements Comparable<Entry<K, V>> {
        final K key;
        final V value;
        final long weight;
        long queuedAt;
        volatile long usedAt;

        Entry(K key, V value, long weight, long now) {
            this.key = key;
            this.value = value;
            this.weight = weight;
            queuedAt = now;
        }

        @Override
        public int compareTo(Entry<K, V> other) {
            return Long.compare(queuedAt, other.queuedAt);
        }
    }

    private final Map<K, Entry<K, V>> entries = new ConcurrentHashMap<>();
    private final Queue<Entry<K, V>> oldestFirst = new PriorityQueue<>();
    private final long budget;
    private final int minEntries;
    private long totalWeight;

    /** Counts the entries added. A hit only stamps its entry with this; the queue catches up when it must evict. */
    private volatile long clock;

    /** For entries of weight 1. */
    public BoundedCache(int maxEntries) {
        this(maxEntries, 0);
    }

    /** The {@code minEntries} most recently used entries are kept whatever they weigh. */
    public BoundedCache(long budget, int minEntries) {
        this.budget = budget;
        this.minEntries = minEntries;
    }

    public @Nullable V find(K key) {
        Entry<K, V> entry = entries.get(key);
        if (entry == null) {
            return null;
        }
        if (entry.usedAt != clock) {
            entry.usedAt = clock;
        }
        return entry.value;
    }

    /** On a miss, computes the value outside the lock and adds it with a weight of 1. */
    public V get(K key, Function<K, V> compute) {
        V cached = find(key);
        return cached != null ? cached : add(key, compute.apply(key), 1);
    }

    /** Adds the value unless the key already has one, and returns the value that the key then has. */
    public synchronized V add(K key, V value, long weight) {
        Entry<K, V> added = new Entry<>(key, value, weight, clock + 1);
        Entry<K, V> earlier = entries.putIfAbsent(key, added);
        if (earlier != null) {
            return earlier.value;
        }
        oldestFirst.add(added);
        totalWeight += weight;
        while (totalWeight > budget && oldestFirst.size() > minEntries) {
            Entry<K, V> oldest = oldestFirst.remove();
            if (oldest.usedAt > oldest.queuedAt) {
                oldest.queuedAt = oldest.usedAt;
                oldestFirst.add(oldest);
            } else {
                entries.remove(oldest.key);
                totalWeight -= oldest.weight;
            }
        }
        // Two ticks, so that a later hit counts as more recent than this entry.
        clock = added.queuedAt + 1;
        return value;
    }
}
