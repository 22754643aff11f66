package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Verdict;
import dev.rollscope.ui.action.BuiltInUiAction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class MainWindowTest {
    private static final Path FLOAT_DRIFT = WindowDriver.SAMPLES.resolve("float-drift");

    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path scratch;

    @BeforeEach
    void start() throws Exception {
        window.start(scratch, "debug");
    }

    @Test
    void aDamagedLogOpensWithItsProblemListed() throws IOException {
        String sound = "{\"frame\":0,\"hash\":\"a\"}\n{\"frame\":1,\"hash\":\"b\"}\n{\"frame\":2,\"hash\":\"c\"}\n";
        window.open(
                Files.writeString(scratch.resolve("ann.jsonl"), sound),
                Files.writeString(scratch.resolve("bob.jsonl"), sound.replace("\"b\"}", "")));
        assertThat(window.verdict()).isInstanceOf(Verdict.Inconclusive.class);
        assertThat(window.text("#finding-list")).contains("bob.jsonl, line 2");
    }

    @Test
    void cancellingLeavesTheStartPage() {
        window.robot().interact(() -> {
            window.shell().opener().open(List.of(FLOAT_DRIFT));
            ((Button) window.node("#start-page .cancel-job")).fire();
        });
        assertThat(window.settle()
                        .node("#start-page #open")
                        .getParent()
                        .getParent()
                        .isVisible())
                .isTrue();
    }

    @Test
    void thePaletteRunsACommandByPartOfItsName() {
        assertThat(window.open(FLOAT_DRIFT).command("last fr").frame()).isEqualTo(159);
        assertThat(window.press(KeyCode.SHIFT, KeyCode.SLASH).text("#key-list"))
                .contains("Space | " + BuiltInUiAction.PLAY.title());
    }
}
