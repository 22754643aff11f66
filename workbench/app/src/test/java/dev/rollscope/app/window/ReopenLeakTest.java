package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rollscope.analysis.match.Match;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxToolkit;
import org.testfx.api.FxToolkitContext;

class ReopenLeakTest {
    private static final Path HANDLES = Path.of("/proc/self/fd");

    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    private static long openLogs() throws IOException {
        try (Stream<Path> handles = Files.list(HANDLES)) {
            return handles.map(handle -> {
                        try {
                            return Files.readSymbolicLink(handle).toString();
                        } catch (IOException _) {
                            return "closed meanwhile";
                        }
                    })
                    .filter(target -> target.contains("/sample-data/")
                            || (target.contains("/rollscope-") && !target.endsWith(".jar")))
                    .count();
        }
    }

    @Test
    void fiftyMatchesLeaveNoMemoryThreadsOrHandlesBehind(@TempDir Path scratch) throws Exception {
        assumeTrue(Files.isDirectory(HANDLES));
        window.start(scratch, "debug");
        long before = openLogs();
        List<WeakReference<Match>> matches = new ArrayList<>();
        for (int round = 0; round < 50; round++) {
            window.open(WindowDriver.SAMPLES.resolve(round % 2 == 0 ? "float-drift" : "hash-misses-a-field"));
            matches.add(new WeakReference<>(window.match()));
        }
        window.press(KeyCode.CONTROL, KeyCode.W);
        // TestFX keeps every event, and with it the nodes, until it is given a stage again.
        FxToolkitContext toolkit = FxToolkit.toolkitContext();
        window.robot().interact(() -> toolkit.setRegisteredStage(toolkit.getRegisteredStage()));
        System.gc();

        // JavaFX itself keeps the last nodes that had the mouse or the focus.
        assertThat(matches.stream().filter(match -> !match.refersTo(null)).count())
                .isLessThanOrEqualTo(3);
        assertThat(openLogs()).isLessThanOrEqualTo(before);
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().startsWith("rollscope-"))
                .hasSizeLessThan(20);
    }
}
