package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ConvertTest {
    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    /** Converts, and holds the copy to the original's report and figures. */
    static void assertSameOnceConverted(Path original, Path copy) {
        CommandRun converted = CommandRun.of("convert", original, "-o", copy);
        assertThat(converted.code()).as(converted.err()).isZero();
        List<String> keys = List.of(
                "verdict",
                "frame",
                "lastAgreed",
                "hashFrame",
                "inputFrame",
                "peers",
                "odd",
                "differences",
                "ranges",
                "coverage");
        assertThat(((ObjectNode) CommandRun.of("diff", copy, "--json").json()).retain(keys))
                .isEqualTo(
                        ((ObjectNode) CommandRun.of("diff", original, "--json").json()).retain(keys));
        assertThat(figures(copy)).containsExactlyInAnyOrderElementsOf(figures(original));
    }

    private static List<JsonNode> figures(Path path) {
        List<String> ofTheFormat = List.of("match", "file", "format", "inferredMisses", "advice", "missing", "caveats");
        return CommandRun.of("stats", path, "--json")
                .json()
                .get("peers")
                .valueStream()
                .<JsonNode>map(peer -> ((ObjectNode) peer).remove(ofTheFormat))
                .toList();
    }

    @Test
    void aFileTakesEveryPeerAndAFolderGetsOneForEach() throws IOException {
        TestLogWriter logs = new TestLogWriter(folder);
        logs.append("ann.txt", TestLogWriter.passes(4, _ -> "{'x':1}"));
        logs.append("bob.txt", TestLogWriter.passes(4, frame -> "{'x':" + frame / 2 + "}"));
        assertSameOnceConverted(folder, elsewhere.resolve("both.jsonl.gz"));
        assertSameOnceConverted(folder, elsewhere.resolve("new/each"));
        assertThat(elsewhere.resolve("new/each").toFile().list()).containsExactlyInAnyOrder("ann.jsonl", "bob.jsonl");
        CommandRun.of("convert", folder, "-o", elsewhere.resolve("both.zip")).assertFails(".jsonl");
    }

    @Test
    void aPeersNameCannotLeadOutOfTheFolder() throws IOException {
        new TestLogWriter(folder)
                .append("a", TestLogWriter.header("m", "../../x") + TestLogWriter.passes(1, _ -> "{}"));
        assertThat(CommandRun.of("convert", folder, "-o", elsewhere).code()).isZero();
        assertThat(elsewhere.toFile().list()).containsExactly("_x.jsonl");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Symbolic links need a privilege")
    void aFileIsReplacedOnlyWhenAskedAndALogNever() throws IOException {
        Path ann = new TestLogWriter(folder).sound("ann");
        Path other = Files.writeString(elsewhere.resolve("other.jsonl"), "mine");
        CommandRun.of("convert", ann, "-o", other).assertFails("exists", "--force");
        assertThat(other).hasContent("mine");
        assertThat(CommandRun.of("convert", ann, "-o", other, "--force").code()).isZero();
        Path link = Files.createSymbolicLink(elsewhere.resolve("link.jsonl"), ann);
        for (Path target : List.of(ann, link, folder)) {
            CommandRun.of("convert", folder, "-o", target, "--force").assertFails("never written to");
        }
    }

    @Test
    void whatCouldNotBeReadStillKeepsTheCopyFromBeingInSync() throws IOException {
        TestLogWriter logs = new TestLogWriter(folder);
        logs.sound("ann");
        logs.sound("bob");
        logs.append("cho.jsonl", "");
        Path copy = elsewhere.resolve("copy.jsonl");
        assertSameOnceConverted(folder, copy);
        assertThat(CommandRun.of("diff", copy).out()).contains("Inconclusive", "cho.jsonl: the file is empty");
    }
}
