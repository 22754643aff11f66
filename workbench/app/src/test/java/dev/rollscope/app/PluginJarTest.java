package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.session.PluginLoader;
import dev.rollscope.session.Workbench;
import dev.rollscope.ui.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the example of docs/plugins.md as that page does. */
class PluginJarTest {

    @TempDir
    static Path built;

    @TempDir
    Path plugins;

    @TempDir
    Path logs;

    @BeforeAll
    static void build() throws IOException {
        PluginJarBuilder.build(PluginJarBuilder.EXAMPLE, built.resolve("example.jar"));
    }

    @BeforeEach
    void play() throws IOException {
        Files.writeString(logs.resolve("ann.txt"), "TALLY\n599 aa\n600 bb\n");
        Files.writeString(logs.resolve("bob.txt"), "TALLY\n599 aa\n600 cc\n");
    }

    private CommandRun diff() {
        return CommandRun.on(() -> Workbench.with(new PluginLoader(plugins)), "diff", logs);
    }

    @Test
    void theExampleReadsFindsAndShows() throws IOException {
        Files.copy(built.resolve("example.jar"), plugins.resolve("example.jar"));
        assertThat(diff().out()).contains("Desync at frame 600", "It began on an autosave");
        assertThat(diff().err()).isEmpty();
        assertThat(new PluginLoader(plugins).load(View.class, View::name))
                .map(View::title)
                .contains("Debug", "Frame");
    }

    @Test
    void brokenOnesAreReportedAndTheRestCarryOn(@TempDir Path stale) throws IOException {
        Files.copy(built.resolve("example.jar"), plugins.resolve("example.jar"));
        Files.writeString(plugins.resolve("cut.jar"), "PK");
        Files.writeString(
                Files.createDirectories(stale.resolve("META-INF/services")).resolve(Adapter.class.getName()),
                "gone.OldAdapter\n");
        PluginJarBuilder.tool("jar", "--create", "--file", plugins.resolve("a-stale.jar"), "-C", stale, ".");
        CommandRun run = diff();
        assertThat(run.out()).contains("Desync at frame 600");
        assertThat(run.err()).contains("cut.jar cannot be read", "gone.OldAdapter");
    }

    @Test
    void aJarBesideTheLogsIsNeverLoaded() throws IOException {
        Files.copy(built.resolve("example.jar"), logs.resolve("example.jar"));
        assertThat(diff().out()).doesNotContain("autosave", "frame 600");
    }
}
