package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/** Runs the cases that lie beside the corpus, each a folder with its right answer. It is skipped without them. */
class VerdictCasesTest {
    private static final Path CASES =
            Path.of(System.getProperty("rollscope.corpus", "absent")).resolveSibling("cases");
    private static final String ANSWER = ".expected.json";

    @TestFactory
    Stream<DynamicTest> everyCaseGivesItsAnswer() throws IOException {
        assumeTrue(Files.isDirectory(CASES));
        List<Path> answers = new ArrayList<>(List.of(CASES.resolve("games/doom-hidden" + ANSWER)));
        for (String kind : List.of("verdicts", "engines")) {
            try (Stream<Path> files = Files.list(CASES.resolve(kind))) {
                files.filter(file -> file.toString().endsWith(ANSWER)).sorted().forEach(answers::add);
            }
        }
        return answers.stream().map(answer -> dynamicTest(answer.getFileName().toString(), () -> check(answer)));
    }

    private static void check(Path answer) throws IOException {
        JsonNode expected = CommandRun.parse(Files.readString(answer));
        JsonNode report = CommandRun.of("diff", answer.toString().replace(ANSWER, ""), "--json")
                .json();
        assertThat(expected.get("verdict").values()).contains(report.get("verdict"));
        if (expected.has("frame") && !report.get("frame").isNull()) {
            assertThat(report.get("frame")).isEqualTo(expected.get("frame"));
        }
        if (expected.has("mentions")) {
            assertThat(report.get("differences").findValuesAsString("path"))
                    .anyMatch(path -> path.contains(expected.get("mentions").asString()));
        }
        if (expected.has("kind")) {
            assertThat(report.get("differences").findValuesAsString("kind"))
                    .containsOnly(expected.get("kind").asString());
        }
        if (expected.has("faultFrame")) {
            assertThat(report.get("lastAgreed").asLong(Long.MIN_VALUE))
                    .isLessThan(expected.get("faultFrame").asLong());
        }
        if (expected.has("unproven")) {
            assertThat(report.get("causes").findValuesAsString("confidence")).doesNotContain("proven");
        }
        if (expected.has("noFinding")) {
            assertThat(report.get("findings").findValuesAsString("id"))
                    .doesNotContain(expected.get("noFinding").asString());
        }
    }
}
