package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class NetworkViewTest {
    private static final Path LOST_UPDATE = WindowDriver.SAMPLES.resolve("lab-lost-update");

    @RegisterExtension
    final WindowDriver rig = new WindowDriver();

    @TempDir
    Path scratch;

    /** The walk of docs/network.md. */
    @Test
    void aDeveloperFindsTheUpdateThatWasLost() throws Exception {
        rig.start(scratch, "debug").open(LOST_UPDATE);
        assertThat(rig.text("#verdict-headline")).startsWith("In sync");
        assertThat(rig.text("#findings")).contains("An update of players.0.kills never reached bob");

        rig.click("Network");
        assertThat(rig.text("#network-summary"))
                .contains("An update of players.0.kills never reached bob", "That batch reached bob without it");
        assertThat(rig.rows("#replicated-list").getFirst()).startsWith("players.0.kills | × lost");
        assertThat(rig.rows("#update-table").getLast()).startsWith("339 | 1").contains("lost: bob · arrived: ann, cho");
        assertThat(rig.text("#update-story")).startsWith("server set it to 1 at frame 339");
        assertThat(rig.rows("#lag-table"))
                .anyMatch(row -> row.startsWith("bob | 1 of 2"))
                .anyMatch(row -> row.startsWith("ann | 2 of 2"));

        rig.click("#replicated-search").type("2.gold").press(KeyCode.ENTER);
        assertThat(rig.rows("#replicated-list")).singleElement().asString().startsWith("players.2.gold");
        assertThat(rig.rows("#lag-table")).singleElement().asString().startsWith("cho");

        rig.click("Go to frame 339");
        assertThat(rig.text("#updates")).contains("players.0.kills", "That batch reached bob without it");
    }

    @Test
    void aBurstOfRollbacksLeadsToItsLoss() throws Exception {
        rig.start(scratch, "network").open(LOST_UPDATE).click("Packets");
        assertThat(rig.rows("#link-table")).hasSize(6);
        assertThat(rig.text("#links")).contains("whole match");

        rig.click("Go to the burst");
        assertThat(rig.text("#bursts")).contains("cho, frames", "wifi lost");
        assertThat(rig.text("#links")).doesNotContain("whole match");
        assertThat(rig.text("#clock")).contains("cho", "restored", "re-ran");
    }

    @Test
    void logsOfOtherEnginesShowWhatTheyHoldAndSayWhatTheyLack() throws Exception {
        rig.start(scratch, "network").open(WindowDriver.SAMPLES.resolve("godot-spawn"));
        assertThat(rig.text("#network-summary")).contains("1,546");
        assertThat(rig.rows("#link-table")).hasSize(2);
        assertThat(rig.text("#clock-caption")).contains("ran frame");
        assertThat(rig.click("Replicated attributes").text("#network-summary"))
                .contains("no replicated attributes", "“sync” record");

        assertThat(rig.open(WindowDriver.SAMPLES.resolve("ggpo-session")).text("#clock-caption"))
                .contains("ran");
    }
}
