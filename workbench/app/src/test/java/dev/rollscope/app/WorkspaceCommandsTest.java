package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A command opens a workspace as the window does. */
class WorkspaceCommandsTest {
    private static final Path SAMPLES = Path.of(System.getProperty("rollscope.root"), "sample-data");

    @TempDir
    Path folder;

    private Path workspace(String logs) throws IOException {
        return Files.writeString(folder.resolve("look.rollscope"), """
                {"rollscopeWorkspace": 1, "logs": [%s], "match": {"id": "m2", "peers": ["ann", "bob", "cho"], "ordinal": 0},
                 "view": "debug", "pins": [], "bookmarks": [], "notes": [], "settings": {}, "layout": {},
                 "place": {"frame": 34, "peer": "bob", "pass": 1, "firstVisible": 20, "visibleFrames": 40, "selected": null, "verdict": ""}}
                """.formatted(logs));
    }

    private Path copyOfSample() throws IOException {
        Path logs = Files.createDirectory(folder.resolve("logs"));
        for (String log : List.of("ann.jsonl.gz", "bob.jsonl.gz", "cho.jsonl.gz")) {
            Files.copy(SAMPLES.resolve("float-drift").resolve(log), logs.resolve(log));
        }
        return logs;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "diff",
                "stats",
                "stats --summary",
                "check",
                "triage",
                "state --frame 9 --peer ann",
                "trace --path bank"
            })
    void itGivesWhatItsLogsGive(String command) throws IOException {
        Path logs = copyOfSample();
        Function<Path, CommandRun> run = path -> CommandRun.of(
                Stream.concat(Stream.of(command.split(" ")), Stream.of(path)).toArray());
        CommandRun ofLogs = run.apply(logs);
        assertThat(ofLogs.code()).isLessThan(2);
        CommandRun ofWorkspace = run.apply(workspace("\"logs\""));
        assertThat(ofWorkspace.code()).isEqualTo(ofLogs.code());
        assertThat(ofWorkspace.out()).isEqualTo(ofLogs.out());
    }

    @Test
    void itsOwnMatchIsTakenAmongSeveral() throws IOException {
        copyOfSample();
        CommandRun.of("lab", "run", "--frames=60", "--fault=float-drift", "-o", folder.resolve("a"));
        Path file = workspace("\"a\", \"logs\"");
        assertThat(CommandRun.of("diff", folder.resolve("a"), folder.resolve("logs"))
                        .out())
                .doesNotStartWith("Desync at frame 87");
        assertThat(CommandRun.of("diff", file, "--json").json().get("frame").asInt())
                .isEqualTo(87);
        assertThat(CommandRun.of("diff", file, "--json", "--match", 1)
                        .json()
                        .get("frame")
                        .asInt())
                .isNotEqualTo(87);
    }

    @Test
    void logsBesideItStandInForThoseThatHaveMoved() throws IOException {
        Path file = workspace("\"gone\"");
        CommandRun.of("diff", file).assertFails("look.rollscope", "not there", "gone");
        assertThat(CommandRun.of("diff", file, copyOfSample()).out()).startsWith("Desync at frame 87");
    }

    @Test
    void itAndItsLogsAreInputs() throws IOException {
        Path log = copyOfSample().resolve("ann.jsonl.gz");
        Path file = workspace("\"logs\"");
        for (Path target : List.of(file, log)) {
            CommandRun.of("report", file, "-o", target, "--force").assertFails("never written to");
        }
    }
}
