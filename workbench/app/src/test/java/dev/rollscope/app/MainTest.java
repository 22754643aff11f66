package dev.rollscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.WorkbenchWindowLauncher;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.output.ProtectedFiles;
import dev.rollscope.session.settings.IgnoreRules;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class MainTest {
    @TempDir
    Path folder;

    private TestLogWriter logs;

    @BeforeEach
    void createLogs() {
        logs = new TestLogWriter(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"verify", "dif"})
    void anUnknownWordIsAnErrorAndNotAWindow(String word) {
        CommandRun.of(word, folder).assertFails("no command", word, "diff");
    }

    @Test
    void badUsageIsOneLine() {
        CommandRun.of("diff").assertFails("PATH", "rollscope diff --help");
        CommandRun.of("diff", folder, "--jsn").assertFails("--jsn");
        CommandRun.of("diff", folder, "--ignore", "a[").assertFails("--ignore");
        CommandRun.of("state", folder, "--frame", Long.MAX_VALUE).assertFails("not a frame number");
        CommandRun.of("--size", "big").assertFails("1366x768");
        CommandRun.of("--theme", "pink").assertFails("dark or light");
        CommandRun.of(folder, "gone").assertFails("no file or folder gone");
    }

    @Test
    void helpListsTheCommandsAndTheirOptions() {
        assertThat(CommandRun.of("--help").out()).contains("diff", "stats", "state", "trace", "--screenshot");
        assertThat(CommandRun.of("help", "trace")).isEqualTo(CommandRun.of("trace", "-h"));
        assertThat(CommandRun.of("trace", "-h").out()).contains("Usage: rollscope trace", "--csv");
    }

    @Test
    void theWindowIsAskedForWhatTheOptionsSay() throws UserException {
        String options = ". --frame 7 --view debug --size 800x600 --theme light --ignore a.*";
        OpenWindowCommand command = new OpenWindowCommand();
        new CommandLine(command)
                .registerConverter(PathPattern.class, PathPattern::parse)
                .parseArgs(options.split(" "));
        assertThat(command.request(ProtectedFiles.none()))
                .isEqualTo(new WorkbenchWindowLauncher.Request(
                        List.of(Path.of(".")),
                        IgnoreRules.read(IgnoreRules.fileFor(Path.of("")), List.of(PathPattern.parse("a.*"))),
                        false,
                        OptionalLong.of(7),
                        "debug",
                        null,
                        "800x600",
                        "light"));
    }

    private CommandRun diff(Supplier<Workbench> workbench, IOException writeFailure) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw writeFailure;
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        ExitCode code = Main.run(List.of("diff", folder.toString()), workbench, new Terminal(failing, err, false));
        return new CommandRun(code.number(), "", err.toString(UTF_8));
    }

    @Test
    void aClosedPipeKeepsTheVerdictButAFullDiskIsAnError() throws IOException {
        logs.sound("ann");
        logs.peer("bob", 4);
        assertThat(diff(Workbench::load, new ClosedChannelException())).isEqualTo(new CommandRun(1, "", ""));
        diff(Workbench::load, new IOException("No space left on device")).assertFails("No space left");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aRealClosedPipeIsToldFromARealFullDisk() throws Exception {
        logs.sound("ann");
        logs.peer("bob", 4);
        ProcessBuilder diff = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "diff",
                folder.toString());

        Process piped = diff.start();
        piped.getInputStream().close();
        assertThat(piped.waitFor()).isEqualTo(1);
        assertThat(piped.getErrorStream()).isEmpty();
        assertThat(diff.redirectOutput(new File("/dev/full")).start().waitFor()).isEqualTo(2);
    }

    @Test
    void runningOutOfMemorySaysHowToRaiseTheHeap() {
        Supplier<Workbench> starved = () -> {
            throw new IllegalStateException(new OutOfMemoryError());
        };
        diff(starved, new IOException()).assertFails("ROLLSCOPE_OPTS=-Xmx");
    }

    @Test
    void everyCommandRunsWithoutJavaFxAndLeavesNoTemporaryFile(@TempDir Path temporary, @TempDir Path scratch)
            throws Exception {
        Path packed = folder.resolve("ann.gz");
        Path ann = logs.sound("ann");
        try (GZIPOutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            Files.copy(ann, out);
        }
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.contains("javafx"))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> java = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                classPath,
                Main.class.getName());
        List<List<String>> commands = List.of(
                List.of("diff"),
                List.of("stats"),
                List.of("check"),
                List.of("convert", "--force", "-o", scratch.resolve("out.jsonl").toString()),
                List.of("state", "--frame=1"),
                List.of("trace", "--path=x"),
                List.of("triage"),
                List.of("report", "--output=" + scratch.resolve("report.html")),
                List.of("extract", "--frame=1", "--force", "--output=" + scratch),
                // The path that follows goes to the game, which ignores it.
                List.of(
                        "replay",
                        Path.of(System.getProperty("rollscope.root"), "sample-data", "lab-shipped")
                                .toString(),
                        "--",
                        java.getFirst(),
                        "-cp",
                        classPath,
                        "dev.rollscope.plugins.lab.match.LabReplayDriver"),
                // The lab reads no log, so the path that follows is only its label.
                List.of("lab", "run", "--frames=20", "--overwrite", "--output=" + scratch, "--build"));
        assertThat(commands)
                .map(List::getFirst)
                .containsExactlyInAnyOrderElementsOf(ServiceLoader.load(Command.class).stream()
                        .map(provider -> provider.get().name())
                        .toList());
        for (List<String> command : commands) {
            List<String> args = Stream.concat(command.stream(), Stream.of(packed.toString()))
                    .toList();
            CommandRun run = CommandRun.process(
                    new ProcessBuilder(
                            Stream.concat(java.stream(), args.stream()).toList()),
                    scratch);
            assertThat(run).usingRecursiveComparison().ignoringFields("err").isEqualTo(CommandRun.of(args.toArray()));
            assertThat(temporary).isEmptyDirectory();
        }
    }
}
