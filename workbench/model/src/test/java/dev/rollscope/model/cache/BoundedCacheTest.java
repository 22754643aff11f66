package dev.rollscope.model.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BoundedCacheTest {
    private static List<String> kept(BoundedCache<String, String> cache, String... keys) {
        return Stream.of(keys).filter(key -> cache.find(key) != null).toList();
    }

    @Test
    void dropsTheLeastRecentlyUsedEntry() {
        BoundedCache<String, String> cache = new BoundedCache<>(3);
        Stream.of("a", "b", "c", "a", "d", "e").forEach(key -> cache.get(key, _ -> key));
        assertThat(kept(cache, "a", "b", "c", "d", "e")).containsExactly("a", "d", "e");
    }

    @Test
    void aHeavyEntryPushesOutSeveralLightOnes() {
        BoundedCache<String, String> cache = new BoundedCache<>(10, 0);
        Stream.of("a", "b", "c").forEach(key -> cache.add(key, key, 3));
        cache.add("d", "d", 7);
        assertThat(kept(cache, "a", "b", "c", "d")).containsExactly("c", "d");
    }

    @Test
    void keepsTheNewestFewWhateverTheyWeigh() {
        BoundedCache<String, String> cache = new BoundedCache<>(10, 2);
        Stream.of("a", "b", "c").forEach(key -> cache.add(key, key, 100));
        assertThat(kept(cache, "a", "b", "c")).containsExactly("b", "c");
    }

    @Test
    void theFirstValueOfAKeyStandsAndIsWeighedOnce() {
        BoundedCache<String, String> cache = new BoundedCache<>(10, 0);
        cache.add("a", "first", 5);
        assertThat(cache.add("a", "second", 5)).isEqualTo("first");
        cache.add("b", "b", 5);
        assertThat(kept(cache, "a", "b")).containsExactly("a", "b");
    }

    @Test
    void staysWithinItsBudgetUnderManyThreads() {
        BoundedCache<Integer, Integer> cache = new BoundedCache<>(100);
        IntStream.range(0, 20_000)
                .parallel()
                .map(step -> step * 31 % 500)
                .forEach(key -> assertThat(cache.get(key, _ -> -key)).isEqualTo(-key));
        assertThat(IntStream.range(0, 500).filter(key -> cache.find(key) != null))
                .hasSize(100);
    }
}
