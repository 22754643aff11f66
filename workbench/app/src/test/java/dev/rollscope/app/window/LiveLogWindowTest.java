package dev.rollscope.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class LiveLogWindowTest {
    @RegisterExtension
    final WindowDriver window = new WindowDriver();

    @TempDir
    Path logs;

    private void play(String peer, int from, int to, int wrongFrom) throws IOException {
        String lines = IntStream.range(from, to)
                .mapToObj(frame -> "{\"frame\":%d,\"confirmed\":%d,\"state\":{\"x\":%d}}\n"
                        .formatted(frame, frame, frame < wrongFrom ? frame : -1))
                .collect(Collectors.joining());
        Files.writeString(logs.resolve(peer + ".jsonl"), lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    @Test
    void theViewKeepsUpAndStopsOnTheFirstDesync(@TempDir Path scratch) throws Exception {
        play("ann", 0, 50, 999);
        play("bob", 0, 50, 999);
        window.start(scratch, "debug").open(logs).press(KeyCode.L);
        assertThat(window.text("#live")).isNotEmpty();
        assertThat(window.frame()).isEqualTo(49);

        play("ann", 50, 100, 999);
        play("bob", 50, 80, 999);
        window.await(
                document -> document.comparedFrames() == 80 && document.span().last() == 99);
        assertThat(window.verdict()).isInstanceOf(Verdict.InSync.class);
        assertThat(window.frame()).isEqualTo(99);

        play("ann", 100, 120, 999);
        play("bob", 80, 120, 90);
        window.await(document -> document.comparedFrames() == 120);
        assertThat(window.desyncFrame()).contains(90L);
        play("ann", 120, 130, 999);
        assertThat(window.await(document -> document.span().last() == 129).frame())
                .isEqualTo(90);
    }
}
