package dev.rollscope.adapters;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.rollscope.adapters.kit.AdapterTestKit;
import dev.rollscope.adapters.kit.AdapterTestMatch;
import dev.rollscope.adapters.kit.LogFuzzer;
import dev.rollscope.model.adapter.Adapter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests for an adapter of text logs. Text has no checksum, but zeros and invalid UTF-8 must show as damage. */
public abstract class TextAdapterKit extends AdapterTestKit {
    private final Adapter adapter;
    private final String corpusFolder;

    protected TextAdapterKit(Adapter adapter, String corpusFolder) {
        this.adapter = adapter;
        this.corpusFolder = corpusFolder;
    }

    @Override
    protected Adapter adapter() {
        return adapter;
    }

    @Override
    protected String corpusFolder() {
        return corpusFolder;
    }

    /** Changes the bytes of one log of the first fixture, expects "inconclusive", and returns the messages. */
    protected List<String> messagesAfter(String log, UnaryOperator<String> change, Path root) throws IOException {
        AdapterTestMatch clean = fixtures().getFirst();
        byte[] changed =
                change.apply(new String(clean.logs().get(log), ISO_8859_1)).getBytes(ISO_8859_1);
        AdapterTestMatch damaged =
                new AdapterTestMatch("damaged", new AdapterTestMatch.Inconclusive(), clean.logs(), clean.strays());
        return assertAnswer(damaged.file(log, changed), root);
    }

    @Override
    protected boolean isText() {
        return true;
    }

    @ParameterizedTest
    @ValueSource(bytes = {0, -1})
    void zerosAndInvalidUtf8GiveNoFalseAnswer(byte filler, @TempDir Path root) throws IOException {
        for (AdapterTestMatch fixture : fixtures()) {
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
