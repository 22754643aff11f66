package dev.rollscope.adapters.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.session.io.UserException;
import dev.rollscope.session.settings.BudgetFile;
import dev.rollscope.session.settings.IgnoreRules;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the workbench reads itself: archives, ignore rules and budgets. */
class WorkbenchFuzzTest {
    @TempDir
    Path root;

    private interface Reader {
        void read(Path file) throws UserException;
    }

    private static AdapterTestMatch answering(int wrongFrom) {
        return wrongFrom < 9
                ? AdapterTestMatch.desync("packed", wrongFrom, "units[id=7].x")
                : AdapterTestMatch.inSync("packed");
    }

    private static byte[] log(String peer, int wrongFrom) {
        return NativeLogKitTest.peer(peer, wrongFrom).getBytes(UTF_8);
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 9})
    void aDamagedGzipGivesNoFalseAnswer(int wrongFrom) throws IOException {
        AdapterTestMatch match = answering(wrongFrom)
                .file("ann.jsonl.gz", gzip(log("ann", 9)))
                .file("bob.jsonl.gz", gzip(log("bob", wrongFrom)));
        LogFuzzer.assertNoFalseAnswer(match, root, LogMutator::mutate);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 9})
    void aDamagedZipGivesNoFalseAnswer(int wrongFrom) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(packed)) {
            for (Map.Entry<String, byte[]> log :
                    List.of(Map.entry("ann.jsonl", log("ann", 9)), Map.entry("bob.gz", gzip(log("bob", wrongFrom))))) {
                ZipEntry entry = new ZipEntry(log.getKey());
                entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
                out.putNextEntry(entry);
                out.write(log.getValue());
            }
        }
        LogFuzzer.assertNoFalseAnswer(
                answering(wrongFrom).file("m.zip", packed.toByteArray()), root, LogMutator::mutate);
    }

    @Test
    void damagedIgnoreRulesAreReadOrRefusedByName() throws IOException {
        assertReadOrRefusedByName(
                "# Local\n**._*\nunits[id=7].fx\r\n[\"a/\\u00e9\\\"\"].b[12]\ngrid[*].*x\n",
                file -> IgnoreRules.read(file, List.of()));
    }

    @Test
    void aDamagedBudgetIsReadOrRefusedByName() throws IOException {
        assertReadOrRefusedByName(
                "{\"version\": 1, \"limits\": {\"maxDepth\": 8, \"catchUpFramesPerSecond\": 1.5e2}}",
                file -> new BudgetFile(file).read());
    }

    private void assertReadOrRefusedByName(String sound, Reader reader) throws IOException {
        int refused = 0;
        for (int seed = 0; seed < 10 * LogFuzzer.ROUNDS; seed++) {
            Path file = Files.write(root.resolve("settings"), new LogMutator(seed).mutate(sound.getBytes(UTF_8)));
            try {
                reader.read(file);
            } catch (UserException e) {
                refused++;
                assertThat(e).hasMessageStartingWith(file.toString());
                LogFuzzer.assertClear(e.getMessage());
            }
        }
        assertThat(refused).isStrictlyBetween(0, 10 * LogFuzzer.ROUNDS);
    }
}
