package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.model.Recording;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Opens the samples, which are of every kind and partly packed, and checks what is left after closing them. */
class LeakTest {
    private static final int MATCHES = 50;
    private static final Path HANDLES = Path.of("/proc/self/fd");

    private final Workbench workbench = Workbench.load();
    private final List<WeakReference<Recording>> recordings = new ArrayList<>();
    private Path root;
    private List<Path> samples;
    private List<Path> handlesBefore;
    private long threadsBefore;

    @BeforeEach
    void takeStock() throws IOException {
        assumeTrue(Files.isDirectory(HANDLES));
        root = Path.of(System.getProperty("rollscope.root"), "sample-data").toRealPath();
        try (Stream<Path> all = Files.list(root)) {
            samples = all.filter(Files::isDirectory).sorted().toList();
        }
        handlesBefore = openLogs();
        threadsBefore = threads();
    }

    @AfterEach
    void nothingIsLeft() throws IOException {
        assumeTrue(Files.isDirectory(HANDLES));
        // Before collecting, which would close forgotten files.
        ForkJoinPool.commonPool().awaitQuiescence(1, TimeUnit.MINUTES);
        assertThat(openLogs()).isSubsetOf(handlesBefore);
        // The JVM starts a few of its own when it likes.
        assertThat(threads()).isLessThan(threadsBefore + 5);
        System.gc();
        assertThat(recordings).isNotEmpty().allMatch(recording -> recording.refersTo(null));
    }

    /** The samples, and what was unpacked from them. */
    private List<Path> openLogs() throws IOException {
        List<Path> open = new ArrayList<>();
        try (Stream<Path> handles = Files.list(HANDLES)) {
            for (Path handle : handles.toList()) {
                try {
                    open.add(Files.readSymbolicLink(handle));
                } catch (IOException _) {
                    // It was closed meanwhile.
                }
            }
        }
        open.removeIf(file -> !file.startsWith(root) && !file.toString().matches(".*/rollscope-\\d+/.*"));
        return open;
    }

    /** Without those of the common pool, of which there is a fixed number. */
    private static long threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !(thread instanceof ForkJoinWorkerThread worker
                        && worker.getPool().equals(ForkJoinPool.commonPool())))
                .count();
    }

    private LogSession open(int round) throws UserException {
        return workbench.open(List.of(samples.get(round % samples.size())), List.of());
    }

    private List<String> verdicts(LogSession session) throws UserException {
        session.read();
        session.recordings().forEach(recording -> recordings.add(new WeakReference<>(recording)));
        return session.analyse().stream()
                .map(MatchAnalysis::verdict)
                .map(verdict -> verdict.headline() + verdict.detail())
                .toList();
    }

    @Test
    void openingAndClosingLeavesNothing() throws Exception {
        List<Path> held = new ArrayList<>();
        for (int round = 0; round < MATCHES; round++) {
            try (LogSession session = open(round)) {
                assertThat(verdicts(session)).isNotEmpty();
                held.addAll(openLogs());
            }
        }
        held.removeAll(handlesBefore);
        assertThat(held).anyMatch(file -> file.startsWith(root));
        assertThat(held)
                .filteredOn(file -> !file.startsWith(root))
                .isNotEmpty()
                .noneMatch(file -> Files.exists(file.getParent()));
    }

    @Test
    void closingAtAnyMomentCancelsOrLeavesTheVerdictAsItIs() throws Exception {
        for (int round = 0; round < MATCHES; round++) {
            List<String> whole;
            long start = System.nanoTime();
            try (LogSession session = open(round)) {
                whole = verdicts(session);
            }
            Duration partOfIt = Duration.ofNanos((System.nanoTime() - start) * round / MATCHES);
            LogSession session = open(round);
            FutureTask<List<String>> task = new FutureTask<>(() -> {
                try {
                    return verdicts(session);
                } catch (CancellationException _) {
                    return whole;
                }
            });
            Thread reader = Thread.ofPlatform().start(task);
            reader.join(partOfIt);
            session.close();
            reader.join();
            assertThat(task.get()).isEqualTo(whole);
        }
    }
}
