package dev.rollscope.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.api.Command;
import dev.rollscope.model.PluginApi;
import dev.rollscope.session.PluginLoader;
import dev.rollscope.session.Workbench;
import dev.rollscope.ui.MatchExport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands, exports and API levels, in jars that are compiled here. */
class PluginCommandTest {
    private static final String SOURCE = """
            import dev.rollscope.analysis.MatchAnalysis;
            import dev.rollscope.api.*;
            import dev.rollscope.cli.LogPathArguments;
            import dev.rollscope.session.*;
            import dev.rollscope.session.io.UserException;
            import dev.rollscope.session.output.ProtectedFiles;
            import java.nio.file.Path;
            import java.util.List;
            import picocli.CommandLine;

            public class P {
                public static class Bare implements Command {
                    public String name() { return "bare"; }
                    public ExitCode run(Workbench w, Terminal t) throws UserException { return ExitCode.OVER_BUDGET; }
                }
                @CommandLine.Command(description = "Counts the logs.")
                public static class Count implements Command {
                    @CommandLine.Mixin LogPathArguments paths;
                    public String name() { return "count"; }
                    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
                        try (LogSession session = paths.open(workbench, List.of())) {
                            session.read();
                            terminal.line("" + session.recordings().size());
                            return ExitCode.OK;
                        }
                    }
                }
                public static class Namesake extends Bare { public String name() { return "diff"; } }
                public static class BadName extends Bare { public String name() { return "--help"; } }
                public static class Unborn extends Bare { public Unborn() { throw new IllegalStateException(); } }
                public static class BadOptions extends Bare {
                    @CommandLine.Option(names = "-x") int one;
                    @CommandLine.Option(names = "-x") int two;
                    public String name() { return "options"; }
                }
                public static class Silent extends Bare {
                    public String name() { return "silent"; }
                    public ExitCode run(Workbench w, Terminal t) { return null; }
                }
                public static class Export implements dev.rollscope.ui.MatchExport {
                    public String title() { return "Save poem"; }
                    public int rank() { return 0; }
                    public String suggestedName(MatchAnalysis a, long frame) { return "poem"; }
                    public String write(MatchAnalysis a, long frame, Path to, ProtectedFiles inputs) { return ""; }
                }
            }""";

    @TempDir
    static Path classes;

    @TempDir
    Path plugins;

    @TempDir
    Path logs;

    @BeforeAll
    static void compile(@TempDir Path sources) throws IOException {
        String source = Files.writeString(sources.resolve("P.java"), SOURCE).toString();
        String[] arguments = {
            "-proc:none", "-d", classes.toString(), "-cp", System.getProperty("java.class.path"), source
        };
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @BeforeEach
    void play() throws IOException {
        new TestLogWriter(logs).sound("ann");
        new TestLogWriter(logs).sound("bob");
    }

    /** A null level leaves the line out of the manifest. */
    private void jar(String name, String level, Class<?> service, String... providers) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        if (level != null) {
            manifest.getMainAttributes().putValue("Rollscope-Api-Level", level);
        }
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(plugins.resolve(name)), manifest);
                Stream<Path> files = Files.list(classes)) {
            for (Path file : files.toList()) {
                jar.putNextEntry(new JarEntry(file.getFileName().toString()));
                Files.copy(file, jar);
            }
            jar.putNextEntry(new JarEntry("META-INF/services/" + service.getName()));
            jar.write(("P$" + String.join("\nP$", providers)).getBytes(UTF_8));
        }
    }

    private CommandRun run(Object... args) {
        Workbench workbench = Workbench.with(new PluginLoader(plugins));
        return CommandRun.on(() -> workbench, args);
    }

    @Test
    void aJarAddsCommandsWithOptionsAndHelp() throws IOException {
        jar("p.jar", "2", Command.class, "Count", "Bare");

        assertThat(run("count", logs)).isEqualTo(new CommandRun(0, "2\n", ""));
        assertThat(run("count", logs, "--skip", "bob.jsonl").out()).isEqualTo("1\n");
        assertThat(run("bare").code()).isEqualTo(4);
        assertThat(run("--help").out()).contains("diff", "Counts the logs.", "bare");
        assertThat(run("help", "count").out()).contains("rollscope count", "--skip");
        run("cuont").assertFails("count");
    }

    @Test
    void brokenCommandsAreReportedAndTheRestRun() throws IOException {
        jar("p.jar", "2", Command.class, "Gone", "Unborn", "Namesake", "BadName", "BadOptions", "Silent", "Count");

        CommandRun help = run("--help");
        assertThat(help.code()).isZero();
        assertThat(help.err().lines()).hasSize(5);
        assertThat(help.err()).contains("P$Gone", "P$Unborn", "P$Namesake", "P$BadName", "P$BadOptions");
        assertThat(run("count", logs)).isEqualTo(new CommandRun(0, "2\n", help.err()));
        assertThat(run("silent").code()).isEqualTo(2);
        assertThat(run("silent").err()).contains("P$Silent");
    }

    @Test
    void aBuiltInCommandLoadsNoPluginCommand() throws IOException {
        jar("p.jar", "2", Command.class, "Unborn", "Namesake");

        assertThat(run("diff", logs)).isEqualTo(CommandRun.of("diff", logs));
    }

    @Test
    void aJarAddsAnExport() throws IOException {
        jar("p.jar", "2", MatchExport.class, "Gone", "Export");
        PluginLoader loader = new PluginLoader(plugins);

        assertThat(loader.load(MatchExport.class, MatchExport::title))
                .map(MatchExport::title)
                .contains("Extract repro", "Save poem");
        assertThat(loader.failures()).singleElement().asString().contains("P$Gone");
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"1", "" + PluginApi.LEVEL, "2 "})
    void aJarOfThisLevelOrAnOlderOneLoads(String level) throws IOException {
        jar("p.jar", level, Command.class, "Bare");

        assertThat(run("bare")).isEqualTo(new CommandRun(4, "", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"" + (PluginApi.LEVEL + 1), "0", "-1", "two", "1.5", "", "99999999999"})
    void aJarOfANewerLevelOrOfNoneIsSkippedAndTheRestLoad(String level) throws IOException {
        jar("new.jar", level, Command.class, "Bare");
        jar("old.jar", null, Command.class, "Count");

        CommandRun run = run("count", logs);
        assertThat(run.out()).isEqualTo("2\n");
        assertThat(run.err()).hasLineCount(1).contains("new.jar is skipped", level);
        run("bare").assertFails("no command");
    }
}
