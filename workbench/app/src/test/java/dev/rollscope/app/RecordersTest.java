package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** Compiles and runs each recorder's programs. A language without its compiler is skipped, unless this is CI. */
class RecordersTest {
    private static final Path RECORDERS = Path.of(System.getProperty("rollscope.root"), "adapters/recorders");
    private static final Path TOOLS = Path.of(System.getProperty("java.home"), "bin");
    private static final String STRICT = " -O2 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -pthread";
    private static final Set<String> BUILT = new HashSet<>();

    @TempDir
    static Path programs;

    @TempDir
    Path logs;

    enum Language {
        C,
        CPP,
        CSHARP,
        JAVA
    }

    private static void build(String name, String words, Path... files) throws Exception {
        List<String> command = new ArrayList<>(List.of(words.split(" ")));
        boolean installed = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, command.getFirst())));
        assumeTrue(installed || Boolean.getBoolean("rollscope.everyTool"), command.getFirst() + " is not installed");
        if (!BUILT.contains(name)) {
            Stream.of(files).map(Path::toString).forEach(command::add);
            Run run = Run.process(new ProcessBuilder(command).directory(programs.toFile()), programs);
            assertThat(run.code()).as(run.out() + run.err()).isZero();
            BUILT.add(name);
        }
    }

    private static ProcessBuilder program(Language language, String name, Object... arguments) throws Exception {
        String binary = name + language;
        Path cSource = RECORDERS.resolve("c/" + name.toLowerCase(Locale.ROOT) + ".c");
        List<String> command = new ArrayList<>();
        switch (language) {
            case C, CPP -> {
                build(
                        binary,
                        (language == Language.C ? "gcc -std=c99" : "g++ -std=c++11 -x c++") + STRICT + " -o " + binary,
                        cSource);
                command.add(programs.resolve(binary).toString());
            }
            case CSHARP -> {
                build(
                        binary,
                        "mcs -langversion:7.2 -warnaserror -out:" + binary,
                        RECORDERS.resolve("csharp/" + name + ".cs"),
                        RECORDERS.resolve("csharp/Rollscope.cs"));
                command.addAll(List.of("mono", programs.resolve(binary).toString()));
            }
            case JAVA ->
                command.addAll(List.of(
                        TOOLS.resolve("java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Duser.language=de",
                        "-cp",
                        compiledJava(name),
                        "dev.rollscope.recorder.programs." + name));
        }
        Stream.of(arguments).map(Object::toString).forEach(command::add);
        return new ProcessBuilder(command);
    }

    private static String compiledJava(String name) {
        String classPath = System.getProperty("java.class.path");
        if (BUILT.add(name)) {
            String source = RECORDERS
                    .resolve("java/src/test/java/dev/rollscope/recorder/programs/" + name + ".java")
                    .toString();
            assertThat(ToolProvider.findFirst("javac")
                            .orElseThrow()
                            .run(
                                    System.out,
                                    System.err,
                                    "-proc:none",
                                    "-cp",
                                    classPath,
                                    "-d",
                                    programs.toString(),
                                    source))
                    .isZero();
        }
        return programs + File.pathSeparator + classPath;
    }

    private Path exercise(Language language, String mode) throws Exception {
        Path log = logs.resolve(language + ".jsonl");
        assertThat(Run.process(program(language, "Exercise", mode, log), programs)
                        .code())
                .isZero();
        return log;
    }

    private static List<JsonNode> records(Path log) throws IOException {
        return Files.readAllLines(log).stream().map(Run::parse).toList();
    }

    /** Java's numbers are printed by the JDK, so this also holds the others' own digits to a reference. */
    @ParameterizedTest
    @EnumSource(names = {"C", "CPP", "CSHARP"})
    void theSameCallsGiveLogsThatCompareEqual(Language language) throws Exception {
        List<JsonNode> theirs = records(exercise(language, "conform"));
        List<JsonNode> java = records(exercise(Language.JAVA, "conform"));
        JsonNode report = Run.of("diff", logs, "--json").json();
        assertThat(report.get("verdict").asString())
                .as("%s", report.get("differences"))
                .isEqualTo("in-sync");
        assertThat(report.at("/coverage/compared").asInt()).isEqualTo(100);
        assertThat(report.get("problems")).isEmpty();
        assertThat(theirs.subList(1, theirs.size())).isEqualTo(java.subList(1, java.size()));
    }

    @ParameterizedTest
    @CsvSource({"C,bad-restore,combo", "CPP,bad-restore,combo", "JAVA,float-drift,x"})
    void theExamplesBugIsDiagnosed(Language language, String cause, String field) throws Exception {
        assertThat(Run.process(program(language, "Example", logs), programs).code())
                .isZero();
        assertDiagnosed(logs, cause, field);
    }

    @Test
    void theCSharpExamplesBugIsDiagnosed() throws Exception {
        assertThat(Run.process(
                                program(Language.CSHARP, "Example", RECORDERS.resolve("csharp/layout.json"), logs),
                                programs)
                        .code())
                .isZero();
        assertDiagnosed(logs.resolve("logs"), "rng-drift", "rng");
        assertDiagnosed(logs.resolve("snapshots"), "rng-drift", "rng");
        assertThat(logs.resolve("snapshots/bob/0031.bin"))
                .hasSameBinaryContentAs(RECORDERS.resolve("../../sample-data/raw-snapshots/bob/0031.bin"));
    }

    private static void assertDiagnosed(Path match, String cause, String field) {
        JsonNode report = Run.of("diff", match, "--json").json();
        assertThat(report.at("/differences/0/path").asString()).endsWith(field);
        assertThat(report.at("/causes/0/id").asString()).isEqualTo(cause);
        assertThat(report.get("problems")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "CSHARP", "JAVA"})
    void flightModeLogsConfirmedStatesAndThenTheLastPasses(Language language) throws Exception {
        assertThat(records(exercise(language, "fly")))
                .filteredOn(record -> record.has("state"))
                .allMatch(record -> record.get("pass").equals(record.at("/state/run")))
                .map(record -> record.get("frame") + "/" + record.get("pass"))
                .containsExactly("0/2", "10/2", "20/2", "23/1", "23/2", "24/1", "24/2");
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "CSHARP", "JAVA"})
    void whatAFullQueueDropsIsCountedInGaps(Language language) throws Exception {
        long next = 0;
        for (JsonNode record : records(exercise(language, "flood"))) {
            assertThat(record.path("frame").asLong(next)).isEqualTo(next);
            next += record.has("frame") ? 1 : record.path("count").asLong(0);
        }
        assertThat(next).isEqualTo(20_000);
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "CSHARP", "JAVA"})
    void aFullDiskIsReportedAtTheEndAndStopsNothing(Language language) throws Exception {
        assumeTrue(Files.exists(Path.of("/dev/full")));
        Run run = Run.process(program(language, "Exercise", "flood", "/dev/full"), programs);
        assertThat(run).isEqualTo(new Run(3, "", ""));
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "CSHARP", "JAVA"})
    void recordsReachTheDiskWhileTheGameHangs(Language language) throws Exception {
        Path log = Files.createFile(logs.resolve("ann.jsonl"));
        Process game = program(language, "Exercise", "hang", log).start();
        try {
            while (game.isAlive() && Files.readAllLines(log).size() < 10) {
                Thread.sleep(20);
            }
        } finally {
            game.destroyForcibly().waitFor();
        }
        assertThat(records(log)).hasSize(10);
    }
}
