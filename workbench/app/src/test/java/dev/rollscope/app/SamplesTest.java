package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

class SamplesTest {
    private static final Path SAMPLES = Path.of(System.getProperty("rollscope.root"), "sample-data");

    private static List<String> folders() throws IOException {
        try (Stream<Path> children = Files.list(SAMPLES)) {
            return children.filter(Files::isDirectory)
                    .map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    private static boolean fits(JsonNode expected, JsonNode actual) {
        if (expected.isObject()) {
            return expected.propertyStream().allMatch(member -> fits(member.getValue(), actual.path(member.getKey())));
        }
        if (expected.isArray() && !expected.isEmpty()) {
            return expected.valueStream().allMatch(item -> actual.valueStream().anyMatch(other -> fits(item, other)));
        }
        return expected.equals(actual);
    }

    @TestFactory
    Stream<DynamicTest> eachGivesItsExpectedReport() throws IOException {
        return folders().stream()
                .map(name -> dynamicTest(name, () -> {
                    JsonNode report = CommandRun.of("diff", SAMPLES.resolve(name), "--json")
                            .json();
                    JsonNode expected = CommandRun.parse(Files.readString(SAMPLES.resolve(name + ".expected.json")));
                    assertThat(expected.has("verdict")).isTrue();
                    assertThat(fits(expected, report))
                            .as("%s in %s", expected, report)
                            .isTrue();
                }));
    }

    @Test
    void theStartPageListsEach() throws IOException {
        assertThat(Files.readAllLines(SAMPLES.resolve("index.tsv")))
                .map(line -> line.split("\t", -1))
                .allMatch(cells -> cells.length == 3)
                .map(cells -> cells[0])
                .containsExactlyInAnyOrderElementsOf(folders());
    }
}
