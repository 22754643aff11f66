package dev.rollscope.plugins.triage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Godot's logs have no match id, and are paired by their adapter. */
class GodotPairingTest {
    private static final Path SAMPLE = Path.of(System.getProperty("rollscope.root"), "sample-data", "godot-spawn");
    private static final Path CORPUS = Path.of(System.getProperty("rollscope.corpus"), "godot");

    @TempDir
    Path folder;

    private void copy(Path log, String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.copy(log, folder.resolve(name));
    }

    @Test
    void matchesThatStartInTheSameSecondStayApartAndAnEmptyLogSpoilsOnlyItsOwn() throws Exception {
        for (String match : List.of("a", "b", "c")) {
            copy(SAMPLE.resolve("peer-1.log.gz"), match + "/peer-1.log.gz");
            copy(SAMPLE.resolve("peer-2.log.gz"), match + "/peer-2.log.gz");
        }
        Files.write(folder.resolve("c/peer-2.log.gz"), new byte[0]);
        assertThat(new TriageTestLogs(folder).triage().matches())
                .extracting(match -> match.name() + " " + match.status().key())
                .containsExactly("a desync", "b desync", "c inconclusive");
    }

    @Test
    void aFolderPerClient() throws Exception {
        copy(SAMPLE.resolve("peer-1.log.gz"), "host/one.log.gz");
        copy(SAMPLE.resolve("peer-2.log.gz"), "guest/other.log.gz");
        assertThat(new TriageTestLogs(folder).verdicts())
                .singleElement()
                .asString()
                .startsWith("2 desync");
    }

    @ParameterizedTest
    @ValueSource(strings = {"client-%d/%s.log", "%d-%s.log"})
    void realLogsUnderMeaninglessNamesComeOutAsInTheirOwnFolders(String layout) throws Exception {
        assumeTrue(Files.isDirectory(CORPUS));
        TriageResult original = new TriageTestLogs(CORPUS).triage();
        for (TriagedMatch match : original.matches()) {
            for (int peer = 0; peer < match.toOpen().size(); peer++) {
                copy(match.toOpen().get(peer), layout.formatted(peer, UUID.randomUUID()));
            }
        }
        assertThat(original.count(TriageStatus.DESYNC)).isPositive();
        assertThat(new TriageTestLogs(folder).verdicts())
                .containsExactlyInAnyOrderElementsOf(new TriageTestLogs(CORPUS).verdicts());
    }
}
