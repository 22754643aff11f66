package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The figures of whole lab matches. */
class LabFiguresTest {
    @TempDir
    static Path builds;

    @BeforeAll
    static void play() {
        for (int seed = 1; seed <= 2; seed++) {
            play("1.0", seed);
            play("1.1", seed, "--unstaggered");
        }
    }

    private static void play(String build, int seed, String... more) {
        Stream<Object> usual = Stream.of(
                "lab",
                "run",
                "-o",
                builds.resolve(build + "-" + seed),
                "--build",
                build,
                "--seed",
                seed,
                "--players",
                2,
                "--frames",
                600,
                "--state-every",
                0,
                "--no-probes");
        assertThat(CommandRun.of(Stream.concat(usual, Stream.of(more)).toArray())
                        .code())
                .isZero();
    }

    @Test
    void onlyUnstaggeredMinionsShowAsSpikes() {
        JsonNode peers = CommandRun.of("stats", builds, "--json").json().get("peers");
        assertThat(peers).hasSize(12);
        for (JsonNode peer : peers) {
            double share = peer.at("/figures/spikeShare").asDouble();
            if (peer.get("build").asString().equals("1.1")) {
                assertThat(share).isGreaterThan(0.04);
                assertThat(peer.at("/spikes/period").asInt()).isEqualTo(8);
                assertThat(peer.at("/spikes/zone").asString()).isEqualTo("Minions.think");
            } else {
                assertThat(share).isLessThan(0.02);
                assertThat(peer.at("/spikes/period").isNull()).isTrue();
            }
            assertThat(peer.get("modelledTimes").asBoolean()).isTrue();
        }
    }

    /** The same figures from the log's lines, with none of the product's code. */
    @Test
    void figuresAgreeWithAPlainReadingOfTheLog() throws IOException {
        Path log = builds.resolve("1.0-1/ann.jsonl");
        List<Double> costs = new ArrayList<>();
        List<Double> times = new ArrayList<>();
        double owed = 0;
        long previous = -1;
        int rollbacks = 0;
        long sent = 0;
        long sentSincePass = 0;
        for (JsonNode line :
                Files.readAllLines(log).stream().map(CommandRun::parse).toList()) {
            owed += line.path("us").asDouble(0);
            sentSincePass += line.path("dir").asString("").equals("out")
                    ? line.get("bytes").asLong()
                    : 0;
            if (!line.has("type")) {
                long frame = line.get("frame").asLong();
                sent += times.isEmpty() ? 0 : sentSincePass;
                sentSincePass = 0;
                times.add(line.get("t").asDouble());
                rollbacks += frame <= previous ? 1 : 0;
                previous = frame;
                if (frame == costs.size()) {
                    costs.add(owed / 1000);
                    owed = 0;
                }
            }
        }
        Collections.sort(costs);
        double seconds = (times.getLast() - times.getFirst()) / 1000;
        assertThat(costs).hasSize(600);
        assertThat(rollbacks).isPositive();

        JsonNode figures = CommandRun.of("stats", log, "--json").json().at("/peers/0/figures");
        Map.of(
                        "frameCostP50Ms", costs.get(299),
                        "frameCostP95Ms", costs.get(569),
                        "frameCostP99Ms", costs.get(593),
                        "rollbacksPerSecond", rollbacks / seconds,
                        "sentBytesPerSecond", sent / seconds)
                .forEach((key, value) ->
                        assertThat(figures.get(key).asDouble()).as(key).isCloseTo(value, within(1e-6)));
    }

    @Test
    void theSummaryHasTheSameGroupsAsTheWholeReport() {
        JsonNode groups =
                CommandRun.of("stats", builds, "--summary", "--json").json().get("groups");
        assertThat(groups)
                .isEqualTo(CommandRun.of("stats", builds, "--json").json().get("groups"));
        assertThat(groups.valueStream()
                        .filter(group -> group.get("role").asString().equals("server"))
                        .map(group -> group.get("build").asString() + " " + group.get("matches") + " "
                                + group.at("/figures/frameCostP95Ms/logs")))
                .containsExactly("1.0 2 2", "1.1 2 2");
    }

    @Test
    void reportSavesTheGroupsAsAPage(@TempDir Path scratch) throws IOException {
        Path page = scratch.resolve("page.html");
        Path hostile = new TestLogWriter(scratch)
                .append(
                        "cho.jsonl",
                        "{'type':'header','match':'x','meta':{'build':'<script>'}}\n{'frame':0,'us':1500}\n");
        for (CommandRun run : List.of(
                CommandRun.of("report", builds, hostile, "-o", page),
                CommandRun.of("report", builds, hostile, "--performance", "-o", scratch.resolve("alone.html")))) {
            assertThat(run.code()).as(run.err()).isZero();
        }
        for (Path written : List.of(page, scratch.resolve("alone.html"))) {
            assertThat(Files.readString(written))
                    .contains(
                            "Performance of 5 matches",
                            "2 logs of 2 matches",
                            "&lt;script&gt;",
                            "<td>1.5 ms</td>",
                            "Times are modelled")
                    .doesNotContain("<script>");
        }
    }
}
