package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Walks through the Network perspective. Its figures and summaries are tested in the plugin. */
class NetworkViewTest {
    private static final Path LOST_UPDATE = WindowDriver.SAMPLES.resolve("lab-lost-update");

    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path scratch;

    private Cursor cursor() {
        MatchState state = window.state();
        return window.read(() -> state.cursor().get());
    }

    /** The walk of docs/network.md. */
    @Test
    void aDeveloperFindsTheUpdateThatWasLost() throws Exception {
        window.start(scratch, "debug").open(LOST_UPDATE);
        assertThat(window.text("#findings")).contains("players.0.kills", "bob");

        window.click("Network");
        assertThat(window.text("#network-summary")).contains("players.0.kills", "bob");
        assertThat(window.rows("#replicated-list").getFirst()).startsWith("players.0.kills | ×");
        assertThat(window.rows("#update-table").getLast()).startsWith("339 | 1").containsSubsequence("bob", "ann, cho");
        assertThat(window.text("#update-story")).containsSubsequence("server", "339", "26", "bob");
        assertThat(window.rows("#lag-table"))
                .anyMatch(row -> row.startsWith("bob | 1 of 2"))
                .anyMatch(row -> row.startsWith("ann | 2 of 2"));

        window.click("#replicated-search").type("2.gold").press(KeyCode.ENTER);
        assertThat(window.rows("#replicated-list")).singleElement().asString().startsWith("players.2.gold");
        assertThat(window.rows("#lag-table")).singleElement().asString().startsWith("cho");

        window.goTo(10).click("#network-go-there");
        assertThat(window.text("#updates")).contains("players.0.kills");
        assertThat(cursor().frame()).isEqualTo(339);
        assertThat(cursor().peer().name()).isEqualTo("bob");
    }

    @Test
    void aBurstOfRollbacksLeadsToItsLoss() throws Exception {
        window.start(scratch, "network").open(LOST_UPDATE).click("Packets");
        List<String> wholeMatch = window.rows("#link-table");
        assertThat(wholeMatch).hasSize(6);

        window.click("#network-go-there");
        assertThat(cursor().peer().name()).isEqualTo("cho");
        assertThat(window.text("#bursts")).contains("cho", "wifi");
        assertThat(window.rows("#link-table")).hasSize(6).doesNotContainAnyElementsOf(wholeMatch);
        assertThat(window.text("#clock")).contains("cho", Long.toString(cursor().frame() - 1));
    }

    @Test
    void logsOfOtherEnginesShowWhatTheyHaveAndSayWhatTheyLack() throws Exception {
        window.start(scratch, "network").open(WindowDriver.SAMPLES.resolve("godot-spawn"));
        assertThat(window.text("#network-summary")).contains("1,546").doesNotContain("%");
        assertThat(window.rows("#link-table")).hasSize(2);
        assertThat(window.text("#clock-caption")).contains(Long.toString(cursor().frame()));
        assertThat(window.click("Replicated attributes").text("#network-summary"))
                .contains("“sync”");

        window.open(WindowDriver.SAMPLES.resolve("ggpo-session"));
        assertThat(window.text("#clock-caption")).contains(Long.toString(cursor().frame()));
    }
}
