package dev.rollscope.adapters.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.session.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Opens a match many times, each time with one file damaged by a different random seed. */
public final class LogFuzzer {
    /** {@code -Drollscope.rounds=N} makes a longer campaign. */
    public static final int ROUNDS = Integer.getInteger("rollscope.rounds", 80);

    /** Matches messages that leak an unhandled failure. */
    private static final String UNCLEAR = "(?s)|null|.*(: null|\\(null\\b|java\\.\\w+\\.|Exception|adapter failed).*";

    private LogFuzzer() {}

    public interface Damage {
        byte[] apply(LogMutator mutator, byte[] original) throws IOException;
    }

    public static void assertResultOrClearMessage(AdapterTestMatch fixture, Path root, Damage damage)
            throws IOException {
        run(fixture, root, damage, OpenedAdapterTestMatch::assertResultOrClearMessage);
    }

    /** For damage that the format can detect. */
    public static void assertNoFalseAnswer(AdapterTestMatch fixture, Path root, Damage damage) throws IOException {
        Path whole = fixture.writeTo(Files.createTempDirectory(root, "whole"));
        assertThat(OpenedAdapterTestMatch.of(Workbench.load(), whole).answer()).isEqualTo(fixture.answer());
        run(fixture, root, damage, opened -> {
            opened.assertResultOrClearMessage();
            opened.assertNoFalseAnswer(fixture.answer());
        });
    }

    private static void run(AdapterTestMatch fixture, Path root, Damage damage, Consumer<OpenedAdapterTestMatch> check)
            throws IOException {
        Workbench workbench = Workbench.load();
        Path folder = fixture.writeTo(Files.createTempDirectory(root, "mutant"));
        List<Map.Entry<String, byte[]>> logs = List.copyOf(fixture.logs().entrySet());
        for (int seed = 0; seed < ROUNDS; seed++) {
            Map.Entry<String, byte[]> log = logs.get(seed % logs.size());
            Path path = Files.write(folder.resolve(log.getKey()), damage.apply(new LogMutator(seed), log.getValue()));
            withContext(
                    log.getKey() + ", seed " + seed, () -> check.accept(OpenedAdapterTestMatch.of(workbench, folder)));
            Files.write(path, log.getValue());
        }
    }

    static void assertClear(String message) {
        assertThat(message).doesNotMatch(UNCLEAR);
    }

    static void withContext(String circumstance, Runnable check) {
        try {
            check.run();
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(circumstance + ": " + e, e);
        }
    }
}
