package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Drollscope.walk.rounds=50 -Drollscope.walk.seed=7} walks longer; {@code rollscope.walk.logs} names other matches. */
class RandomUiWalkTest {
    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path scratch;

    @Test
    void nothingThatAUserCanDoFails() throws Exception {
        window.start(scratch, "debug");
        try (RandomUiWalk walk = new RandomUiWalk(window, matches(), scratch, Long.getLong("rollscope.walk.seed", 1))) {
            for (int round = 0; round < Integer.getInteger("rollscope.walk.rounds", 1); round++) {
                walk.playRound();
            }
        }
    }

    /** Each folder or replay in the folder of logs. */
    private static List<Path> matches() throws IOException {
        try (Stream<Path> children =
                Files.list(Path.of(System.getProperty("rollscope.walk.logs", WindowDriver.SAMPLES.toString())))) {
            return children.filter(child ->
                            Files.isDirectory(child) || child.toString().endsWith(".slp"))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void theTimelineThatIsSavedIsTheOneInFront() throws Exception {
        window.start(scratch, "debug").open(WindowDriver.SAMPLES.resolve("lab-bad-network"));
        List.of("performance", "network", "match").forEach(view -> window.click("#tab-" + view));
        // A listener that is held weakly is gone after this.
        System.gc();
        Path table = scratch.resolve("timeline.csv");

        window.click("#tab-performance")
                .choosing(table)
                .click("#save-over-time")
                .click("As CSV…");

        assertThat(Files.readAllLines(table).getFirst()).contains("frame cost");
    }
}
