package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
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

    private static Path answerOf(Path logs) {
        return Path.of(logs.toString().replaceFirst("\\.slp$", "") + ".expected.json");
    }

    private static Stream<DynamicTest> cases(String format, BiConsumer<Path, JsonNode> check) throws IOException {
        List<Path> cases = list(CORPUS.resolve(format)).stream()
                .filter(path -> Files.exists(answerOf(path)))
                .toList();
        assertThat(cases).isNotEmpty();
        return cases.stream()
                .map(path -> dynamicTest(
                        path.getFileName().toString(),
                        () -> check.accept(path, CommandRun.parse(Files.readString(answerOf(path))))));
    }

    private static JsonNode diff(String verdict, Path path) {
        CommandRun run = CommandRun.of("diff", path, "--json");
        assertThat(run.json().get("verdict").asString()).as("%s", path).isEqualTo(verdict);
        assertThat(run.code()).isEqualTo(EXIT_CODES.get(verdict));
        return run.json();
    }

    private static JsonNode peers(Path path) {
        return CommandRun.of("stats", path, "--json").json().get("peers");
    }

    @TestFactory
    Stream<DynamicTest> nativeLogs() throws IOException {
        return cases("rollscope", (path, expected) -> {
            JsonNode report = diff(expected.get("verdict").asString(), path);
            for (String key : List.of("frame", "lastAgreed", "hashFrame", "inputFrame", "coverage", "odd")) {
                assertThat(report.get(key)).as(key).isEqualTo(expected.get(key));
            }
            assertThat(report.at("/causes/0/id").asString(null))
                    .isEqualTo(expected.get("cause").asString(null));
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
                .map(step -> step instanceof PathStep.Key(String name) ? name : step.toString())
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
                .containsAll(
                        CommandRun.expected("{'frame':605,'inputFrame':385}").properties());
    }

    @Test
    void godotLogsGetTheCausesThatTheyShow() {
        Map<String, List<String>> causes = Map.of(
                "g4-desync-spawn",
                List.of("entity-mismatch"),
                "g4-underscore-stringname",
                List.of("local-in-hash"),
                "public-toku-desync",
                List.of(),
                "g4-desync-rng",
                List.of());
        causes.forEach((name, ids) -> assertThat(
                        diff("desync", CORPUS.resolve("godot").resolve(name))
                                .get("causes")
                                .findValuesAsString("id"))
                .as(name)
                .isEqualTo(ids));
    }

    @Test
    void logsOfDifferentMatchesAreInconclusive() throws IOException {
        for (Path one : list(CORPUS.resolve("godot/public-toku-clean"))) {
            for (Path other : list(CORPUS.resolve("godot/public-toku-desync"))) {
                assertThat(CommandRun.of("diff", one, other).code())
                        .as("%s, %s", one, other)
                        .isEqualTo(3);
            }
        }
    }

    /** What is expected of these was taken from the game's own callbacks. */
    @TestFactory
    Stream<DynamicTest> ggpoLogs() throws IOException {
        return cases("ggpo", (path, expected) -> {
            JsonNode split = expected.get("first_divergence");
            JsonNode report = diff(split.isNull() ? "in-sync" : "desync", path);
            assertThat(report.get("frame")).isEqualTo(split.isNull() ? split : split.get("frame"));
            assertThat(report.get("inputFrame").isNull()).isTrue();
            for (JsonNode values : split.path("fields_original_replay")) {
                assertThat(report.at("/differences/0/values")).containsExactlyElementsOf(values);
            }
            for (JsonNode peer : peers(path)) {
                JsonNode truth = expected.path("peers").path(peer.get("peer").asString());
                if (peer.get("peer").asString().equals("replay")) {
                    assertThat(peer.get("rollbacks")).isEqualTo(expected.get("rollbacks"));
                } else if (expected.has("peers")) {
                    assertThat(Stream.of("lastFrame", "rollbacks", "maxDepth", "resimulated")
                                    .map(peer::get))
                            .containsExactlyElementsOf(
                                    Stream.of("last_saved_frame", "rollbacks", "max_depth", "resimulated_frames")
                                            .map(truth::get)
                                            .toList());
                    // A frame on which two players were guessed wrongly is two misses.
                    IntSummaryStatistics misses = peer.get("misses")
                            .valueStream()
                            .mapToInt(JsonNode::asInt)
                            .summaryStatistics();
                    assertThat(truth.get("frames_first_run_with_wrong_input").asInt())
                            .isBetween(misses.getMax(), (int) misses.getSum());
                }
            }
        });
    }

    /** What is expected of these was read by slippi-js. */
    @TestFactory
    Stream<DynamicTest> slippiReplays() throws IOException {
        return cases("slippi", (path, expected) -> {
            diff("inconclusive", path);
            JsonNode peer = peers(path).get(0);
            assertThat(Stream.of("firstFrame", "lastFrame", "passes", "rollbacks", "resimulated")
                            .map(peer::get))
                    .containsExactlyElementsOf(
                            Stream.of("firstFrame", "lastFrame", "simulatedFrames", "rollbacks", "resimulatedFrames")
                                    .map(expected::get)
                                    .toList());
            assertThat(peer.get("maxDepth").asInt())
                    .isEqualTo(expected.at("/firstDeepestRollback/depth").asInt(0));
            expected.get("firstDiffersFromFinal")
                    .forEachEntry((port, counts) -> assertThat(
                                    peer.get("misses").path(port).asInt(0))
                            .as("port %s", port)
                            .isEqualTo(counts.get("processedInput").asInt()));
            Map<String, String> fields = Map.of(
                    "actionStateId",
                    "action",
                    "positionX",
                    "x",
                    "positionY",
                    "y",
                    "percent",
                    "percent",
                    "stocksRemaining",
                    "stocks");
            expected.get("spots")
                    .valueStream()
                    .filter(spot -> spot.get("simulation").asString().equals("final")
                            && fields.containsKey(spot.get("field").asString()))
                    .collect(Collectors.groupingBy(spot -> spot.get("frame")))
                    .forEach((frame, spots) -> {
                        JsonNode state =
                                CommandRun.of("state", path, "--frame", frame).json();
                        for (JsonNode spot : spots) {
                            JsonNode character = state.get(spot.get("follower").asBoolean() ? "followers" : "players")
                                    .get(spot.get("port").toString());
                            assertThat(character
                                            .get(fields.get(spot.get("field").asString()))
                                            .asDouble())
                                    .as("%s", spot)
                                    .isEqualTo(spot.get("value").asDouble());
                        }
                    });
        });
    }

    @Test
    void unrelatedReplaysAreEachAPeerAndNeverADesync() throws IOException {
        Path all = CORPUS.resolve("slippi");
        assertThat(diff("inconclusive", all).get("matches").findValuesAsString("verdict"))
                .containsOnly("inconclusive");
        assertThat(peers(all)).hasSize(list(all).size() / 2);
    }

    @TestFactory
    Stream<DynamicTest> everyCaseIsTheSameOnceConverted(@TempDir Path scratch) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path format : list(CORPUS)) {
            cases(format.getFileName().toString(), (path, _) -> {
                        assumeTrue(CommandRun.of("stats", path).code() == 0);
                        ConvertTest.assertSameOnceConverted(path, scratch.resolve(path.getFileName() + ".jsonl"));
                    })
                    .forEach(tests::add);
        }
        return tests.stream();
    }
}
