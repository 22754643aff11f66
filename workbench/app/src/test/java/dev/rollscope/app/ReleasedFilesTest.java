package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.session.PluginLoader;
import dev.rollscope.session.Workbench;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The commands open everything that users stored or built with the first release. */
public class ReleasedFilesTest {
    public static final Path VERSION_1 =
            Path.of(System.getProperty("rollscope.root"), "workbench/app/src/test/resources/released/version-1");

    private static JsonNode desyncAt(long frame, CommandRun run) {
        assertThat(run.err()).isEmpty();
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.json().get("frame").asLong()).isEqualTo(frame);
        assertThat(run.json().get("problems")).isEmpty();
        return run.json();
    }

    private static JsonNode diff(String path, long frame) {
        return desyncAt(frame, CommandRun.of("diff", VERSION_1.resolve(path), "--json"));
    }

    @Test
    void logs() {
        JsonNode diff = diff("match", 101);

        assertThat(diff.at("/differences/0/path").asString()).isEqualTo("storm.vx");
        assertThat(diff.at("/causes/0/id").asString()).isEqualTo("float-drift");
        assertThat(CommandRun.of("check", VERSION_1.resolve("match")).code()).isZero();
    }

    @Test
    void aWorkspaceStandsForItsLogs() {
        assertThat(diff("review.rollscope", 101).get("match").asString()).isEqualTo("lab-11-19d2c3b3");
    }

    @Test
    void aLayoutNamesTheBytes() {
        assertThat(diff("raw-snapshots", 31).at("/differences/0/path").asString())
                .isEqualTo("rng");
    }

    @Test
    void ignoreRules() {
        Path rules = VERSION_1.resolve("rollscopeignore");
        JsonNode diff =
                desyncAt(101, CommandRun.of("diff", VERSION_1.resolve("match"), "--ignore-file", rules, "--json"));

        assertThat(diff.get("differences")).isEmpty();
        assertThat(diff.at("/ignored/differing").asInt()).isEqualTo(1);
    }

    @Test
    void aBudget() {
        CommandRun run = CommandRun.of(
                "stats", VERSION_1.resolve("match"), "--budget", VERSION_1.resolve("budget.json"), "--json");

        assertThat(run.code()).isEqualTo(4);
        assertThat(run.json().at("/budget/checks"))
                .filteredOn(check -> check.get("peer").asString().equals("ann"))
                .map(check -> check.get("figure").asString() + " "
                        + check.get("result").asString())
                .containsExactly("maxDepth over", "ringHeadroom within");
    }

    @Test
    void aPluginJarAddsItsFormatAndItsRule() {
        PluginLoader plugins = new PluginLoader(VERSION_1.resolve("plugins"));
        JsonNode diff = desyncAt(
                600, CommandRun.on(() -> Workbench.with(plugins), "diff", VERSION_1.resolve("tally"), "--json"));

        assertThat(diff.get("findings"))
                .map(finding -> finding.get("id").asString())
                .contains("autosave");
    }
}
