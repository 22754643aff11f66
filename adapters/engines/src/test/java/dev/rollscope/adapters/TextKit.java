package dev.rollscope.adapters;

import dev.rollscope.kit.AdapterKit;
import dev.rollscope.kit.Fixture;
import dev.rollscope.kit.Fuzz;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The kit for an engine's text. It has no checksum, but zeros and bytes that are no text show. */
public abstract class TextKit extends AdapterKit {
    @Override
    protected boolean isText() {
        return true;
    }

    @ParameterizedTest
    @ValueSource(bytes = {0, -1})
    void bytesThatAreNoTextGiveNoFalseAnswer(byte filler, @TempDir Path root) throws IOException {
        for (Fixture fixture : fixtures()) {
            Random random = new Random(filler);
            Fuzz.assertNoFalseAnswer(fixture, root, (_, original) -> {
                byte[] damaged = original.clone();
                int from = random.nextInt(damaged.length);
                int length = 1 + random.nextInt(random.nextBoolean() ? 4 : 80);
                Arrays.fill(damaged, from, Math.min(damaged.length, from + length), filler);
                return damaged;
            });
        }
    }
}
