package dev.rollscope.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.api.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Opens a match again and again, each time with one of its files damaged by another seed. */
public final class Fuzz {
    /** {@code -Drollscope.rounds=N} makes a longer campaign. */
    public static final int ROUNDS = Integer.getInteger("rollscope.rounds", 80);

    /** What shows through when a failure was not foreseen. */
    private static final String UNCLEAR = "(?s)|null|.*(: null|\\(null\\b|java\\.\\w+\\.|Exception|adapter failed).*";

    private Fuzz() {}

    public interface Damage {
        byte[] apply(Mutator mutator, byte[] original) throws IOException;
    }

    public static void assertResultOrClearMessage(Fixture fixture, Path root, Damage damage) throws IOException {
        run(fixture, root, damage, Opened::assertResultOrClearMessage);
    }

    /** For damage that the format has the means to notice. */
    public static void assertNoFalseAnswer(Fixture fixture, Path root, Damage damage) throws IOException {
        Path whole = fixture.writeTo(Files.createTempDirectory(root, "whole"));
        assertThat(Opened.of(Workbench.load(), whole).answer()).isEqualTo(fixture.answer());
        run(fixture, root, damage, opened -> {
            opened.assertResultOrClearMessage();
            opened.assertNoFalseAnswer(fixture.answer());
        });
    }

    private static void run(Fixture fixture, Path root, Damage damage, Consumer<Opened> check) throws IOException {
        Workbench workbench = Workbench.load();
        Path folder = fixture.writeTo(Files.createTempDirectory(root, "mutant"));
        List<Map.Entry<String, byte[]>> logs = List.copyOf(fixture.logs().entrySet());
        for (int seed = 0; seed < ROUNDS; seed++) {
            Map.Entry<String, byte[]> log = logs.get(seed % logs.size());
            Path path = Files.write(folder.resolve(log.getKey()), damage.apply(new Mutator(seed), log.getValue()));
            explaining(log.getKey() + ", seed " + seed, () -> check.accept(Opened.of(workbench, folder)));
            Files.write(path, log.getValue());
        }
    }

    static void assertClear(String message) {
        assertThat(message).doesNotMatch(UNCLEAR);
    }

    static void explaining(String circumstance, Runnable check) {
        try {
            check.run();
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(circumstance + ": " + e, e);
        }
    }
}
