package dev.rollscope.adapters.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ParsedBytesCacheTest {
    @Test
    void givesBackOnlyWhatWasPutForTheSameBytes() {
        ParsedBytesCache<String> cache = new ParsedBytesCache<>();
        Random random = new Random(1);
        int hits = 0;
        for (int i = 0; i < 200_000; i++) {
            String key = "\0".repeat(random.nextInt(12)) + Integer.toString(random.nextInt(1 << random.nextInt(24)), 2);
            byte[] bytes = ("x" + key + "y".repeat(random.nextInt(9))).getBytes(UTF_8);
            String found = cache.find(bytes, 1, 1 + key.length());
            hits += found == null ? 0 : 1;
            assertThat(found != null ? found : cache.put(bytes, 1, 1 + key.length(), key))
                    .isEqualTo(key);
        }
        assertThat(hits).isGreaterThan(50_000);
    }
}
