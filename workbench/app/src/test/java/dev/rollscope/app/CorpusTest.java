package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/** Logs that may not be redistributed, each beside what is expected of it. Skipped where they are absent. */
class CorpusTest {
    private static final Path CORPUS = Path.of(System.getProperty("rollscope.corpus", "absent"));
    private static final Map<String, Integer> EXIT_CODES = Map.of("in-sync", 0, "desync", 1, "inconclusive", 3);

    @BeforeEach
    void needsCorpus() {
        assumeTrue(Files.isDirectory(CORPUS));
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }

    private static Stream<DynamicTest> cases(String format, BiConsumer<Path, JsonNode> check) throws IOException {
        List<Path> cases = list(CORPUS.resolve(format)).stream()
                .filter(path -> Files.exists(Path.of(path + ".expected.json")))
                .toList();
        assertThat(cases).isNotEmpty();
        return cases.stream()
                .map(path -> dynamicTest(
                        path.getFileName().toString(),
                        () -> check.accept(path, Run.parse(Files.readString(Path.of(path + ".expected.json"))))));
    }

    private static JsonNode diff(String verdict, Path path) {
        Run run = Run.of("diff", path, "--json");
        assertThat(run.json().get("verdict").asString()).as("%s", path).isEqualTo(verdict);
        assertThat(run.code()).isEqualTo(EXIT_CODES.get(verdict));
        return run.json();
    }

    private static JsonNode peers(Path path) {
        return Run.of("stats", path, "--json").json().get("peers");
    }

    @TestFactory
    Stream<DynamicTest> nativeLogs() throws IOException {
        return cases("rollscope", (path, expected) -> {
            JsonNode report = diff(expected.get("verdict").asString(), path);
            for (String key : List.of("frame", "lastAgreed", "hashFrame", "inputFrame", "coverage", "odd")) {
                assertThat(report.get(key)).as(key).isEqualTo(expected.get(key));
            }
            if (expected.get("path").isNull()) {
                assertThat(report.get("differences")).isEmpty();
            } else {
                assertThat(report.at("/differences/0/path")).isEqualTo(expected.get("path"));
            }
            JsonNode peers = peers(path);
            assertThat(peers).hasSameSizeAs(expected.get("peers"));
            for (int i = 0; i < peers.size(); i++) {
                assertThat(peers.get(i).properties())
                        .containsAll(expected.get("peers").get(i).properties());
            }
        });
    }

    /** What is expected of these was written by the addon's own inspector. */
    @TestFactory
    Stream<DynamicTest> godotLogs() throws IOException {
        return cases("godot", (path, expected) -> {
            JsonNode frame = expected.get("first_state_mismatch_tick");
            boolean alone = expected.get("peer_ids").size() == 1;
            JsonNode report = diff(alone ? "inconclusive" : frame.isNull() ? "in-sync" : "desync", path);
            assertThat(report.get("frame")).isEqualTo(frame);
            if (!frame.isNull()) {
                assertThat(report.get("lastAgreed").asInt()).isEqualTo(frame.asInt() - 1);
                assertThat(report.get("differences"))
                        .map(difference -> inspectorPath(difference.get("path").asString()))
                        .containsExactlyInAnyOrderElementsOf(inspectorsFields(expected));
            }
            JsonNode peers = peers(path);
            assertThat(peers).hasSameSizeAs(expected.get("peer_ids"));
            for (JsonNode peer : peers) {
                JsonNode inspected = expected.get("peers").get(peer.get("peer").asString());
                assertThat(peer.get("rollbacks")).isEqualTo(inspected.get("rollbacks"));
                assertThat(peer.get("resimulated")).isEqualTo(inspected.get("rollback_ticks_total"));
                assertThat(peer.get("maxDepth")).isEqualTo(inspected.get("rollback_ticks_max"));
            }
        });
    }

    private static String inspectorPath(String path) {
        return AttributePath.parse(path).steps().stream()
                .map(step -> step instanceof Step.Key(String name) ? name : step.toString())
                .collect(Collectors.joining(" -> "));
    }

    /**
     * The inspector also lists 1 against 1.0, which is no difference, and negative keys once JSON has made text of
     * them, which are local.
     */
    private static List<String> inspectorsFields(JsonNode expected) {
        JsonNode mismatch =
                expected.get(expected.has("first_state_mismatch") ? "first_state_mismatch" : "first_mismatch");
        return mismatch.findValue("diffs")
                .valueStream()
                .filter(diff -> !(diff.get("local").isNumber()
                        && diff.get("remote").isNumber()
                        && diff.get("local").asDouble() == diff.get("remote").asDouble()))
                .map(diff -> diff.get("path").asString())
                .filter(path -> !path.matches(".* -> -[0-9]+"))
                .toList();
    }

    @Test
    void aHarmlessInputDifferenceIsNotTheDesync() {
        assertThat(diff("desync", CORPUS.resolve("godot/public-toku-desync")).properties())
                .containsAll(Run.expected("{'frame':605,'inputFrame':385}").properties());
    }

    @Test
    void logsOfDifferentMatchesAreInconclusive() throws IOException {
        for (Path one : list(CORPUS.resolve("godot/public-toku-clean"))) {
            for (Path other : list(CORPUS.resolve("godot/public-toku-desync"))) {
                assertThat(Run.of("diff", one, other).code())
                        .as("%s, %s", one, other)
                        .isEqualTo(3);
            }
        }
    }
}
