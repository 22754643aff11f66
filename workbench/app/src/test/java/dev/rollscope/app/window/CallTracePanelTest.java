package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class CallTracePanelTest {
    /** The tests run inside the project, so this file stands in for a game's source. */
    private static final String SOUND = "CallTracePanelTest.java:1";

    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path scratch;

    /** Ann draws once more on frame 1, and the states show it on frame 2. */
    private Path log(String peer) throws IOException {
        StringBuilder log = new StringBuilder("{'type':'header','match':'m'}\n");
        int drawn = 0;
        for (int frame = 0; frame < 3; frame++) {
            List<String> sites = new ArrayList<>(Collections.nCopies(20, "missing.c:7"));
            if (frame == 1 && peer.equals("ann")) {
                sites.add(10, SOUND);
            }
            StringJoiner probes = new StringJoiner(",");
            for (String site : sites) {
                probes.add("['" + site + "'," + ++drawn + "]");
            }
            log.append(
                    "{'frame':%d,'state':{'x':%d},'probes':[%s]}\n".formatted(frame, frame == 2 ? drawn : 0, probes));
        }
        return Files.writeString(
                scratch.resolve(peer + ".jsonl"), log.toString().replace('\'', '"'));
    }

    @Test
    void leadsFromTheVerdictToTheCallAndItsSource() throws Exception {
        window.start(scratch, "debug").open(log("ann"), log("bob"));
        assertThat(window.frame()).isEqualTo(2);

        assertThat(window.click("#trace-first").frame()).isEqualTo(1);
        assertThat(window.text("#trace-summary")).isEqualTo("Draw 11: only ann called " + SOUND);
        assertThat(window.rows("#trace-table"))
                .startsWith("7 equal calls", "8 | missing.c:7 | 28 | 28")
                .contains("11 | " + SOUND + " | 31 | –", "12 | missing.c:7 | 32 | 31");
        assertThat(window.text(".source")).contains("window/" + SOUND, "1 | package dev.rollscope.app.window;");

        window.robot().clickOn(window.row("#trace-table", "7 equal calls"));
        assertThat(window.settle().rows("#trace-table")).startsWith("1 | missing.c:7 | 21 | 21");
        window.robot().clickOn(window.row("#trace-table", "1 | missing.c:7"));
        assertThat(window.settle().text(".source")).startsWith("missing.c is not in this project.");

        assertThat(window.press(KeyCode.LEFT).text("#trace-summary")).isEqualTo("20 calls, and none differs");
    }

    @Test
    void isLeftOutForLogsWithoutProbes() throws Exception {
        window.start(scratch, "debug").open(WindowDriver.SAMPLES.resolve("godot-spawn"));
        assertThat(window.robot().lookup("#traces").tryQuery()).isEmpty();
    }
}
