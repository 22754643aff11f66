package dev.rollscope.app;

import static dev.rollscope.app.OptimisingJvmRelauncher.isLong;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptimisingJvmRelauncherTest {
    @TempDir
    Path folder;

    private void sparse(String name, long megabytes) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
            file.setLength(megabytes << 20);
        }
    }

    private ProcessBuilder rollscope(String... args) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of(System.getProperty("rollscope.root"), "workbench/app/launcher/jvm.args"),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(args));
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    @Test
    void largeLogsAndTheLabAreLongWork() throws IOException {
        List<String> check = List.of("check", folder.toString(), "--json");
        sparse("ann.jsonl", 100);
        assertThat(isLong(check, false)).isFalse();
        sparse("deeper/bob.jsonl", 100);
        assertThat(isLong(check, false)).isTrue();
        assertThat(isLong(List.of("diff", folder.toString()), false)).isFalse();
        assertThat(isLong(check, true)).isFalse();
        sparse("cho.csv", 20);
        assertThat(isLong(check, true)).isTrue();
        assertThat(isLong(List.of("lab", "soak"), false)).isTrue();
        assertThat(isLong(List.of("lab", "drive"), false)).isFalse();
    }

    @Test
    void anInheritedDescriptorKeepsTheWorkInThisJvm() throws IOException {
        sparse("ann.jsonl", 200);
        assertThat(isLong(List.of("diff", folder.toString(), "/dev/fd/63"), false))
                .isFalse();
    }

    @Test
    void argumentsOutputAndTheExitCodePassThrough() throws Exception {
        CommandRun.process(rollscope("lab", "run", "-o", "out", "--network", "a \"b\" *"), folder)
                .assertFails("'a \"b\" *' is not one of");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Timeout(120)
    void theSecondJvmEndsWithTheFirst(boolean killed) throws Exception {
        Process first = rollscope("lab", "soak", "--matches", "100000").start();
        // The first note of progress shows that the second JVM is at work.
        String note = first.errorReader().readLine();
        List<ProcessHandle> second = first.children().toList();
        try {
            assertThat(note).startsWith("Played");
            assertThat(
                            killed
                                    ? first.toHandle().destroyForcibly()
                                    : first.toHandle().destroy())
                    .isTrue();
            assertThat(second)
                    .singleElement()
                    .satisfies(jvm -> assertThat(jvm.onExit()).succeedsWithin(Duration.ofSeconds(60)));
        } finally {
            second.forEach(ProcessHandle::destroyForcibly);
            first.destroyForcibly();
        }
    }
}
