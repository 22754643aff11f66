package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ReplayViewTest {
    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @Test
    void fromAShippedGamesLogsToTheLineOfCodeAndBack(@TempDir Path scratch) throws Exception {
        window.startRemembering(scratch).open(WindowDriver.SAMPLES.resolve("lab-shipped"));
        assertThat(window.desyncFrame()).contains(320L);

        assertThat(window.click("Find the cause").text("#replay-command-problem"))
                .contains("the lab's game");
        assertThat(window.click("#replay-bundled").text("#replay-command")).isEqualTo("rollscope lab drive");
        assertThat(window.click("#replay-start").text("#replay-answer"))
                .contains(
                        "The setting cameraShake", "Frame | 304", "Attribute | rng.combat", "LocalEffectsSystem.java:");
        String experiments = window.text("#experiments");
        assertThat(experiments).contains("gives ann's hashes", "gives bob's hashes");

        assertThat(window.click("#replay-show-runs").desyncFrame()).contains(304L);
        assertThat(window.text("#findings")).contains("A setting changes the result", "proven");
        assertThat(window.text("#verdict")).doesNotContain("Find the cause");
        assertThat(window.click("Stop in the debugger").text("#replay-debugger-problem"))
                .contains("debugger");
        assertThat(window.text("#experiments")).isEqualTo(experiments);

        Path kept = scratch.resolve("kept");
        window.choosing(kept).click("#replay-keep").click("#tab-debug").click("Back to the logs");
        assertThat(window.desyncFrame()).contains(320L);
        assertThat(window.press(KeyCode.CONTROL, KeyCode.R).text("#experiments"))
                .isEqualTo(experiments);

        assertThat(window.open(kept).text("#experiments")).isEmpty();
        assertThat(window.click("#tab-debug").desyncFrame()).contains(304L);
        assertThat(window.failure()).isEmpty();
        assertThat(scratch.resolve("projects.properties")).doesNotExist();
    }
}
