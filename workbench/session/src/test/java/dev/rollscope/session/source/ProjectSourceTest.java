package dev.rollscope.session.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.analysis.calls.CallSite;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectSourceTest {
    @TempDir
    Path folder;

    private Path project;

    @BeforeEach
    void writeProject() throws IOException {
        project = folder.resolve("my game");
        for (String file : List.of(
                "my game/.git/hook.py",
                "my game/src/fx.c",
                "my game/src/ai/main.c",
                "my game/tools/main.c",
                "my game/keys.txt",
                "outside/secret.c")) {
            Files.createDirectories(folder.resolve(file).getParent());
            Files.write(
                    folder.resolve(file),
                    IntStream.rangeClosed(1, 20)
                            .mapToObj(line -> "\tline " + line)
                            .toList());
        }
    }

    private SourceExcerpt find(String workingFolder, String site) throws UserException {
        return new ProjectSourceFinder(project.resolve(workingFolder))
                .find(CallSite.parse(site).orElseThrow());
    }

    @ParameterizedTest
    @ValueSource(strings = {"fx.c:9", "./src/fx.c:9", "../src/fx.c:9:4", "/ci/build/src/fx.c:9", "C:\\ci\\src\\fx.c:9"})
    void findsAFileByTheEndOfItsPathFromAnywhereInTheRepository(String site) throws UserException {
        SourceExcerpt excerpt = find("tools", site);
        assertThat(excerpt.title()).isEqualTo("src/fx.c:9");
        assertThat(excerpt.lines()).hasSize(7).startsWith("line 6").endsWith("line 12");
    }

    @ParameterizedTest
    @CsvSource({
        "main.c:1, is ambiguous: the project has src/ai/main.c and tools/main.c",
        "fx.c:21, src/fx.c has no line 21",
        "/usr/include/fx.c:1, is not in this project",
        "../outside/secret.c:1, is not in this project",
        ".git/hook.py:1, is not in this project",
        "keys.txt:1, is not named like a source file",
        "src/..:1, is not named like a source file"
    })
    void saysWhyItShowsNothing(String site, String reason) {
        assertThatThrownBy(() -> find("", site))
                .isInstanceOf(UserException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void theWorkingFolderDecidesBetweenFilesOfOneName() throws UserException {
        assertThat(find("tools", "main.c:1").name()).isEqualTo("tools/main.c");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void neverLeavesTheProjectByALinkOrAnAbsolutePath() throws IOException {
        Path secret = folder.resolve("outside/secret.c");
        Files.createSymbolicLink(project.resolve("linked"), secret.getParent());
        Files.createSymbolicLink(project.resolve("alias.c"), secret);
        for (String site : List.of("linked/secret.c:1", "alias.c:1", secret + ":1")) {
            assertThatThrownBy(() -> find("", site)).hasMessageContaining("is not in this project");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theEditorGetsTheFileAsOneArgument() throws Exception {
        Path file = Files.writeString(project.resolve("a $b; {line}.c"), "x").toRealPath();
        SourceExcerpt source = find("", "a $b; {line}.c:1");
        EditorSetting editor = new EditorSetting(folder.resolve("editor.txt"), List.of(folder));
        assertThat(editor.command()).isEmpty();
        assertThat(editor.link(source)).startsWith("vscode://file/").endsWith("/my%20game/a%20$b;%20%7Bline%7D.c:1");

        assertThat(Files.createFile(folder.resolve("zed")).toFile().setExecutable(true))
                .isTrue();
        assertThat(editor.arguments(source)).containsExactly("zed", file + ":1");
        assertThat(editor.link(source)).startsWith("zed://file/");

        editor.save("'my editor' +{line} {file}");
        assertThat(editor.arguments(source)).containsExactly("my editor", "+1", file.toString());
        assertThatThrownBy(() -> editor.open(source)).hasMessageStartingWith("The editor my editor cannot be started");

        editor.save("cp {file} {file}.opened");
        assertThat(editor.open(source).waitFor()).isZero();
        assertThat(Path.of(file + ".opened")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"code", "{file}", "code.cmd {file}", "'code {file}"})
    void aCommandThatCannotOpenTheFileSafelyIsNotSaved(String command) {
        EditorSetting editor = new EditorSetting(folder.resolve("editor.txt"), List.of());
        assertThatThrownBy(() -> editor.save(command)).isInstanceOf(UserException.class);
        assertThat(editor.file()).doesNotExist();
    }
}
