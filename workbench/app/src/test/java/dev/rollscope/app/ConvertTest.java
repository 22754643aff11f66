package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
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
        Run converted = Run.of("convert", original, "-o", copy);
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
        assertThat(((ObjectNode) Run.of("diff", copy, "--json").json()).retain(keys))
                .isEqualTo(((ObjectNode) Run.of("diff", original, "--json").json()).retain(keys));
        assertThat(figures(copy)).containsExactlyInAnyOrderElementsOf(figures(original));
    }

    private static List<JsonNode> figures(Path path) {
        List<String> ofTheFormat = List.of("match", "file", "format", "inferredMisses", "advice", "missing", "caveats");
        return Run.of("stats", path, "--json")
                .json()
                .get("peers")
                .valueStream()
                .<JsonNode>map(peer -> ((ObjectNode) peer).remove(ofTheFormat))
                .toList();
    }

    @Test
    void aFileTakesEveryPeerAndAFolderGetsOneForEach() throws IOException {
        Logs logs = new Logs(folder);
        logs.append("ann.txt", Logs.passes(4, _ -> "{'x':1}"));
        logs.append("bob.txt", Logs.passes(4, frame -> "{'x':" + frame / 2 + "}"));
        assertSameOnceConverted(folder, elsewhere.resolve("both.jsonl.gz"));
        assertSameOnceConverted(folder, elsewhere.resolve("new/each"));
        assertThat(elsewhere.resolve("new/each").toFile().list()).containsExactlyInAnyOrder("ann.jsonl", "bob.jsonl");
        Run.of("convert", folder, "-o", elsewhere.resolve("both.zip")).assertFails(".jsonl");
    }

    @Test
    void aPeersNameCannotLeadOutOfTheFolder() throws IOException {
        new Logs(folder).append("a", Logs.header("m", "../../x") + Logs.passes(1, _ -> "{}"));
        assertThat(Run.of("convert", folder, "-o", elsewhere).code()).isZero();
        assertThat(elsewhere.toFile().list()).containsExactly("_x.jsonl");
    }

    @Test
    void aFileIsReplacedOnlyWhenAskedAndALogNever() throws IOException {
        Path ann = new Logs(folder).sound("ann");
        Path other = Files.writeString(elsewhere.resolve("other.jsonl"), "mine");
        Run.of("convert", ann, "-o", other).assertFails("exists", "--force");
        assertThat(other).hasContent("mine");
        assertThat(Run.of("convert", ann, "-o", other, "--force").code()).isZero();
        Path link = Files.createSymbolicLink(elsewhere.resolve("link.jsonl"), ann);
        for (Path target : List.of(ann, link, folder)) {
            Run.of("convert", folder, "-o", target, "--force").assertFails("never written to");
        }
    }

    @Test
    void whatCouldNotBeReadStillKeepsTheCopyFromBeingInSync() throws IOException {
        Logs logs = new Logs(folder);
        logs.sound("ann");
        logs.sound("bob");
        logs.append("cho.jsonl", "");
        Path copy = elsewhere.resolve("copy.jsonl");
        assertSameOnceConverted(folder, copy);
        assertThat(Run.of("diff", copy).out()).contains("Inconclusive", "cho.jsonl: the file is empty");
    }
}
