package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Lab matches, as {@code diff} judges their replicated attributes. */
class ReplicationFindingsTest {
    @TempDir
    Path scratch;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("rollscope.seeds", 8));
    }

    private JsonNode diffOf(String options) {
        Stream<String> words =
                Arrays.stream(("lab run --frames 400 --state-every 0 --no-probes " + options).split(" "));
        CommandRun played =
                CommandRun.of(Stream.concat(words, Stream.of("-o", scratch)).toArray());
        assertThat(played.code()).as(played.err()).isZero();
        return CommandRun.of("diff", scratch, "--json").json();
    }

    private static List<String> updateFindings(JsonNode report) {
        return report.get("findings")
                .valueStream()
                .filter(finding -> finding.get("id").asString().startsWith("update-"))
                .map(finding -> finding.get("id").asString() + ": "
                        + finding.get("title").asString())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void lossOutagesAndReconnectsAreNoFinding(int seed) {
        JsonNode report = diffOf("--seed " + seed + " --network " + (seed % 2 == 0 ? "bad" : "flaky") + " --loss "
                + seed % 4 * 10 + " --outage bob:" + seed * 47 % 390 + ":" + (500 + seed * 1300 % 7000) + " --rejoin "
                + (seed % 3 == 0 ? "replay" : "snapshot"));
        assertThat(updateFindings(report)).isEmpty();
        assertThat(report.get("notChecked").toString()).doesNotContain("replication");
    }

    @Test
    void aMisaddressedUpdateIsAFinding() {
        assertThat(updateFindings(diffOf("--fault attribute-misaddressed --fault-peer bob --fault-frame 100")))
                .isNotEmpty()
                .allMatch(
                        finding -> finding.startsWith("update-misaddressed") && finding.contains(".gold reached bob"));
    }

    @Test
    void withoutTheServersLogItSaysWhatWasNotChecked() {
        JsonNode report = diffOf("--no-server-log");
        assertThat(updateFindings(report)).isEmpty();
        assertThat(report.get("notChecked").toString())
                .contains("Direction was not checked", "Arrivals were not checked at server");
    }
}
