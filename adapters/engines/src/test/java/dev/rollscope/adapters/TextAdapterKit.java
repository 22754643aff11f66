package dev.rollscope.adapters;

import dev.rollscope.adapters.kit.AdapterTestKit;
import dev.rollscope.adapters.kit.LogFuzzer;
import dev.rollscope.adapters.kit.MatchFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The kit for an engine's text. It has no checksum, but zeros and bytes that are no text show. */
public abstract class TextAdapterKit extends AdapterTestKit {
    @Override
    protected boolean isText() {
        return true;
    }

    @ParameterizedTest
    @ValueSource(bytes = {0, -1})
    void bytesThatAreNoTextGiveNoFalseAnswer(byte filler, @TempDir Path root) throws IOException {
        for (MatchFixture fixture : fixtures()) {
            Random random = new Random(filler);
            LogFuzzer.assertNoFalseAnswer(fixture, root, (_, original) -> {
                byte[] damaged = original.clone();
                int from = random.nextInt(damaged.length);
                int length = 1 + random.nextInt(random.nextBoolean() ? 4 : 80);
                Arrays.fill(damaged, from, Math.min(damaged.length, from + length), filler);
                return damaged;
            });
        }
    }
}
