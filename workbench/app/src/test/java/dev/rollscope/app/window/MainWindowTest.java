package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.ui.action.WindowAction;
import dev.rollscope.ui.state.MatchState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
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
    void aForeignFileIsNamedAndTheOpenMatchStays() throws IOException {
        window.open(FLOAT_DRIFT)
                .open(Files.write(scratch.resolve("photo.png"), new byte[] {-119, 'P', 'N', 'G', 0, 1}));
        assertThat(window.read(() -> window.shell().opener().failure().get()))
                .get()
                .asString()
                .contains("photo.png")
                .doesNotContain("Exception");
        assertThat(window.text("#verdict-headline")).startsWith("Desync at frame 87");
    }

    @Test
    void aDamagedLogOpensWithItsProblemListed() throws IOException {
        String sound = "{\"frame\":0,\"hash\":\"a\"}\n{\"frame\":1,\"hash\":\"b\"}\n{\"frame\":2,\"hash\":\"c\"}\n";
        window.open(
                Files.writeString(scratch.resolve("ann.jsonl"), sound),
                Files.writeString(scratch.resolve("bob.jsonl"), sound.replace("\"b\"}", "")));
        assertThat(window.text("#verdict-headline")).startsWith("Inconclusive");
        assertThat(window.text("#finding-list")).contains("bob.jsonl, line 2", "No states in these logs");
    }

    @Test
    void aSecondLogDroppedOnALoneOneJoinsIt() {
        window.open(FLOAT_DRIFT.resolve("ann.jsonl.gz"));
        assertThat(window.text("#verdict-headline")).startsWith("Inconclusive");
        window.robot().interact(() -> window.shell().opener().drop(List.of(FLOAT_DRIFT.resolve("cho.jsonl.gz")), true));
        assertThat(window.settle().text("#verdict-headline")).startsWith("Desync at frame 87");
    }

    @Test
    void cancellingLeavesTheStartPage() {
        window.robot().interact(() -> {
            window.shell().opener().open(List.of(FLOAT_DRIFT));
            ((Button) window.node("#start-page .cancel-job")).fire();
        });
        assertThat(window.settle().text("#start-page")).contains("Drop each peer's log here");
    }

    @Test
    void playbackRunsToTheLastFrameAndStops() {
        window.open(FLOAT_DRIFT).goTo(157);
        MatchState state =
                window.read(() -> window.shell().opener().shown().get().orElseThrow());
        CompletableFuture<Long> stoppedAt = new CompletableFuture<>();
        window.robot()
                .interact(() -> state.playback().playing().subscribe((wasPlaying, _) -> {
                    if (wasPlaying) {
                        stoppedAt.complete(state.cursor().get().frame());
                    }
                }));
        window.press(KeyCode.SPACE);
        assertThat(stoppedAt.orTimeout(5, TimeUnit.MINUTES).join()).isEqualTo(159);
    }

    @Test
    void thePaletteRunsACommandByPartOfItsName() {
        window.open(FLOAT_DRIFT)
                .press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.P)
                .type("last fr")
                .press(KeyCode.ENTER);
        assertThat(window.text("#position")).startsWith("frame 159");
        assertThat(window.press(KeyCode.SHIFT, KeyCode.SLASH).text("#key-list")).contains("Space | Play or pause");
    }

    @Test
    void noTwoActionsShareTheirKeys() {
        assertThat(Arrays.stream(WindowAction.values()).flatMap(action -> action.keys().stream()))
                .doesNotHaveDuplicates();
    }
}
