package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rollscope.recorder.Recorder;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;
import tools.jackson.databind.JsonNode;

/** Compiles and runs each recorder's programs. A language without its compiler is skipped, unless this is CI. */
final class RecorderPrograms {
    static final Path RECORDERS = Path.of(System.getProperty("rollscope.root"), "adapters/recorders");
    static final String STRICT = " -O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror";

    private static final Path TOOLS = Path.of(System.getProperty("java.home"), "bin");

    enum Language {
        C,
        CPP,
        CSHARP,
        CSHARP_WEBGL,
        JAVA
    }

    private final Set<String> built = new HashSet<>();
    private final Path folder;

    RecorderPrograms(Path folder) {
        this.folder = folder;
    }

    CommandRun run(Language language, String name, Object... arguments) throws Exception {
        return CommandRun.process(command(language, name, arguments), folder);
    }

    static Path source(Language language, String name) {
        return RECORDERS.resolve(
                switch (language) {
                    case C, CPP -> "c/" + name.toLowerCase(Locale.ROOT) + ".c";
                    case CSHARP, CSHARP_WEBGL -> "csharp/" + name + ".cs";
                    case JAVA -> "java/src/test/java/dev/rollscope/recorder/programs/" + name + ".java";
                });
    }

    /** The site that a trace gives for the only line of the program that has this text. */
    static String site(Language language, String name, String text) throws IOException {
        Path source = source(language, name);
        List<String> lines = Files.readAllLines(source);
        List<String> found = lines.stream().filter(line -> line.contains(text)).toList();
        assertThat(found).hasSize(1);
        return (language == Language.JAVA ? "dev/rollscope/recorder/programs/" : "") + source.getFileName() + ":"
                + (lines.indexOf(found.getFirst()) + 1);
    }

    static List<JsonNode> records(Path log) throws IOException {
        return Files.readAllLines(log).stream().map(CommandRun::parse).toList();
    }

    static void assertNumberedFromZero(List<JsonNode> records) {
        for (int at = 0; at < records.size(); at++) {
            assertThat(records.get(at).path("#").asInt(-1)).isEqualTo(at);
        }
    }

    void build(String name, String words, Path... files) throws Exception {
        List<String> command = new ArrayList<>(List.of(words.split(" ")));
        boolean installed = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(place -> Files.isExecutable(Path.of(place, command.getFirst())));
        assumeTrue(installed || Boolean.getBoolean("rollscope.everyTool"), command.getFirst() + " is not installed");
        if (!built.contains(name)) {
            Stream.of(files).map(Path::toString).forEach(command::add);
            CommandRun run = CommandRun.process(new ProcessBuilder(command).directory(folder.toFile()), folder);
            assertThat(run.code()).as(run.out() + run.err()).isZero();
            built.add(name);
        }
    }

    ProcessBuilder command(Language language, String name, Object... arguments) throws Exception {
        String binary = name + language;
        // A driver's callbacks rarely need all of their parameters.
        String lenience = Set.of("Duel", "Faults").contains(name) ? " -Wno-unused-parameter" : "";
        List<String> command = new ArrayList<>();
        switch (language) {
            case C, CPP -> {
                assumeFalse(OS.WINDOWS.isCurrentOs(), "The test programs need POSIX");
                build(
                        binary,
                        (language == Language.C ? "gcc -std=c99" : "g++ -std=c++11 -x c++") + STRICT + lenience
                                + " -pthread -o " + binary,
                        source(language, name));
                command.add(folder.resolve(binary).toString());
            }
            case CSHARP, CSHARP_WEBGL -> {
                build(
                        binary,
                        "mcs -langversion:7.2 -warnaserror -out:" + binary
                                + (language == Language.CSHARP ? "" : " -define:UNITY_WEBGL"),
                        source(language, name),
                        RECORDERS.resolve("csharp/Rollscope.cs"));
                command.addAll(List.of("mono", folder.resolve(binary).toString()));
            }
            case JAVA ->
                command.addAll(List.of(
                        TOOLS.resolve("java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Duser.language=de",
                        "-cp",
                        compiledJava(name),
                        "dev.rollscope.recorder.programs." + name));
        }
        Stream.of(arguments).map(Object::toString).forEach(command::add);
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    private String compiledJava(String name) throws URISyntaxException {
        String classPath = System.getProperty("java.class.path");
        if (built.add(name)) {
            String source = source(Language.JAVA, name).toString();
            assertThat(ToolProvider.findFirst("javac")
                            .orElseThrow()
                            .run(
                                    System.out,
                                    System.err,
                                    "-proc:none",
                                    "-cp",
                                    classPath,
                                    "-d",
                                    folder.toString(),
                                    source))
                    .isZero();
        }
        URI recorder = Recorder.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI();
        return folder + File.pathSeparator + Path.of(recorder);
    }
}
