package dev.rollscope.ui.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectSettingsTest {
    @TempDir
    Path scratch;

    private ProjectSettings in(String folder) throws IOException {
        return ProjectSettings.load(
                scratch.resolve("config/projects.properties"), Files.createDirectories(scratch.resolve(folder)));
    }

    @Test
    void settingsBelongToTheRepositoryAndAreKeptOutsideIt() throws Exception {
        Files.createDirectories(scratch.resolve("game/.git"));
        Files.createDirectories(scratch.resolve("game/clone/.git"));
        ProjectSettings otherWindow = in("game");

        in("game/src")
                .save(Map.of("game", "./run \"a b\" c:\\é", "timeout", "5"))
                .get();
        otherWindow.save(Map.of("debugger", "gdb --args", "game", "")).get();
        in("game").save(Map.of("timeout", "")).get();

        assertThat(in("game/logs").folder()).isEqualTo(scratch.resolve("game"));
        assertThat(Stream.of("game", "debugger", "timeout").map(in("game/logs")::get))
                .containsExactly("./run \"a b\" c:\\é", "gdb --args", "");
        assertThat(in("game/clone").get("game")).isEmpty();
        assertThat(scratch.resolve("game").toFile().list()).containsOnly(".git", "clone", "src", "logs");
    }

    @Test
    void aFileThatCannotBeReadIsReportedAndLeftAsItIs() throws Exception {
        Path file = Files.createDirectory(scratch.resolve("config")).resolve("projects.properties");
        Files.writeString(file, "game@/x=\\uZZ");

        assertThatThrownBy(in("game").save(Map.of("game", "./run"))::get).hasMessageContaining(file.toString());
        assertThat(file).hasContent("game@/x=\\uZZ");
    }
}
