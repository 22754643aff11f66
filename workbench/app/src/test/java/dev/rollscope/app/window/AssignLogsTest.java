package dev.rollscope.app.window;

import static dev.rollscope.app.AssignmentTest.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Verdict;
import dev.rollscope.app.CommandRun;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.MenuButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class AssignLogsTest {
    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path scratch;

    /** The rows are ann.log#1, ann.log#2, bob.log and launcher.log. */
    @BeforeEach
    void openTheSheet() throws Exception {
        Path logs = Files.createDirectories(scratch.resolve("review/logs"));
        Files.writeString(logs.resolve("ann.log"), run("", 1) + run("", 2));
        Files.writeString(logs.resolve("bob.log"), run("", 3));
        Files.writeString(logs.resolve("launcher.log"), "Starting the game");
        window.startRemembering(scratch).open(logs);
        assertThat(window.verdict()).isInstanceOf(Verdict.Inconclusive.class);
        window.click("#assign");
    }

    @Test
    void whatIsChosenIsComparedAndSurvivesInAWorkspaceThatIsMoved() throws Exception {
        assertThat(window.text("#assign-preview")).contains("Match 3");
        MenuButton menu = (MenuButton) window.click("#assign-match-2").node("#assign-match-2");
        window.robot().interact(() -> {
            menu.getItems().get(1).fire();
            menu.hide();
        });
        window.settle().click("#assign-peer-2").type("guest").click("#assign-log-3");
        assertThat(window.text("#assign-preview")).contains("2 peers", "guest").doesNotContain("Match 3");
        assertThat(window.click("#assign-apply").desyncFrame()).contains(2L);

        window.choosing(scratch.resolve("review/saved.rollscope")).press(KeyCode.CONTROL, KeyCode.S);
        Path saved =
                Files.move(scratch.resolve("review"), scratch.resolve("moved")).resolve("saved.rollscope");
        assertThat(window.restart().open(saved).desyncFrame()).contains(2L);
        assertThat(window.match().peerNames()).contains("guest");
        CommandRun diff = CommandRun.of("diff", saved);
        assertThat(diff.code()).isEqualTo(1);
        assertThat(diff.out()).contains("guest", "launcher.log");
    }

    @Test
    void cancellingChangesNothingAndAChoiceCanBeTakenBack() {
        window.click("#assign-one-match").press(KeyCode.ESCAPE);
        assertThat(window.text("#match-menu")).contains("of 3");

        window.click("#assign")
                .click("#assign-log-0")
                .click("#assign-one-match")
                .click("#assign-apply");
        assertThat(window.desyncFrame()).contains(2L);

        window.command("assign");
        assertThat(window.text("#assign-logs")).contains("ann.log#1");
        assertThat(window.click("#assign-automatic").text("#match-menu")).contains("of 3");
    }
}
