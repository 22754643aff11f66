package dev.rollscope.plugins.replay.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class GameProcessTest {
    @Test
    @EnabledOnOs(OS.LINUX)
    void aChildThatTheGameForksAsItExitsIsEndedToo(@TempDir Path scratch) throws Exception {
        ProcessHandle child;
        try (GameProcess game = new GameProcess(new ProcessBuilder("sh", "-c", "sleep 0.05; sleep 60 & echo $!"))) {
            assertThat(game.await(scratch.resolve("log"), Optional.empty())).isEmpty();
            child = ProcessHandle.of(Long.parseLong(game.lastOutput().getFirst()))
                    .orElseThrow();
        }

        // Its command is gone as soon as it dies, even where nothing reaps orphans.
        for (int tries = 0; tries < 500 && child.info().command().isPresent(); tries++) {
            Thread.sleep(10);
        }
        assertThat(child.info().command()).isEmpty();
    }
}
