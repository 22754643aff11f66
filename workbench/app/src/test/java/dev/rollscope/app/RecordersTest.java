package dev.rollscope.app;

import static dev.rollscope.app.RecorderPrograms.RECORDERS;
import static dev.rollscope.app.RecorderPrograms.assertNumberedFromZero;
import static dev.rollscope.app.RecorderPrograms.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rollscope.app.RecorderPrograms.Language;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the recorders write, in each language. */
class RecordersTest {
    private static RecorderPrograms programs;

    @TempDir
    Path logs;

    @BeforeAll
    static void buildIn(@TempDir Path folder) {
        programs = new RecorderPrograms(folder);
    }

    private Path exercise(Language language, String mode) throws Exception {
        Path log = logs.resolve(language + ".jsonl");
        assertThat(programs.run(language, "Exercise", mode, log).code()).isZero();
        assertNumberedFromZero(records(log));
        return log;
    }

    /** Java's numbers are printed by the JDK, so this also holds the others' own digits to a reference. */
    @ParameterizedTest
    @EnumSource(names = {"C", "CPP", "CSHARP", "CSHARP_WEBGL"})
    void theSameCallsGiveLogsThatCompareEqual(Language language) throws Exception {
        List<JsonNode> theirs = records(exercise(language, "conform"));
        List<JsonNode> java = records(exercise(Language.JAVA, "conform"));
        JsonNode report = CommandRun.of("diff", logs, "--json").json();
        assertThat(report.get("verdict").asString())
                .as("%s", report.get("differences"))
                .isEqualTo("in-sync");
        assertThat(report.at("/coverage/compared").asInt()).isEqualTo(100);
        assertThat(report.get("problems")).isEmpty();
        assertThat(theirs.subList(1, theirs.size())).isEqualTo(java.subList(1, java.size()));
        assertThat(theirs.get(theirs.size() - 2).get("data"))
                .isEqualTo(CommandRun.expected(
                        "['000000fe','0000fffe','fffffffe','fffffffe','fffffffffffffffe',4294967294,true,null,null]"));
    }

    @ParameterizedTest
    @CsvSource({"C,bad-restore,combo", "CPP,bad-restore,combo", "JAVA,float-drift,x"})
    void theExamplesBugIsDiagnosed(Language language, String cause, String field) throws Exception {
        assertThat(programs.run(language, "Example", logs).code()).isZero();
        assertDiagnosed(logs, cause, field);
    }

    @Test
    void theCSharpExamplesBugIsDiagnosed() throws Exception {
        assertThat(programs.run(Language.CSHARP, "Example", RECORDERS.resolve("csharp/layout.json"), logs)
                        .code())
                .isZero();
        assertDiagnosed(logs.resolve("logs"), "rng-drift", "rng");
        assertDiagnosed(logs.resolve("snapshots"), "rng-drift", "rng");
        assertThat(logs.resolve("snapshots/bob/0031.bin"))
                .hasSameBinaryContentAs(RECORDERS.resolve("../../sample-data/raw-snapshots/bob/0031.bin"));
    }

    private static void assertDiagnosed(Path match, String cause, String field) {
        JsonNode report = CommandRun.of("diff", match, "--json").json();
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

    /** Both modes ask for a queue of 1 kB, which would drop records and shed states. */
    @Test
    void withoutThreadsEveryRecordIsWrittenDirectly() throws Exception {
        assertThat(records(exercise(Language.CSHARP_WEBGL, "flood")))
                .filteredOn(record -> record.has("hash"))
                .hasSize(20_000);
        Files.delete(logs.resolve("CSHARP_WEBGL.jsonl"));
        assertThat(records(exercise(Language.CSHARP_WEBGL, "oversize")))
                .anyMatch(record -> record.has("state"))
                .noneMatch(record -> record.has("shed"));
    }

    @ParameterizedTest
    @EnumSource(Language.class)
    void tracedCallsBecomeTheNextPassesProbesOrAreHeldWithItsState(Language language) throws Exception {
        List<JsonNode> records = records(exercise(language, "trace"));
        List<JsonNode> passes =
                records.stream().filter(record -> !record.has("type")).toList();
        assertThat(passes.get(0).has("probes")).as("off").isFalse();
        assertThat(passes.get(1).get("probes")).isEqualTo(CommandRun.expected("[]"));

        JsonNode calls = passes.get(2).get("probes");
        assertThat(calls.at("/0/0").asString()).isEqualTo(RecorderPrograms.site(language, "Exercise", "first site"));
        assertThat(calls.valueStream().map(call -> call.get(1).toString()))
                .containsExactlyInAnyOrder("-3", "\"0.25\"", "\"-1.5\"", "1099511627776");
        assertThat(passes.get(2).get("us").asDouble()).isEqualTo(1099511627776L - 4.25);

        JsonNode tooMany = passes.get(3).get("probes");
        assertThat(tooMany).hasSize(65_537).isEqualTo(passes.get(4).get("probes"));
        assertThat(tooMany.at("/65536/0").asString()).isEqualTo("later calls");
        assertThat(tooMany.get(65_536)).isNotEqualTo(passes.get(5).at("/probes/65536"));

        assertThat(passes.subList(6, passes.size())).noneMatch(pass -> pass.has("probes"));
        List<JsonNode> held = records.subList(records.size() - 3, records.size() - 1);
        assertThat(held.getFirst().at("/probes/0/1").asInt()).isEqualTo(9);
        assertThat(held.getLast().get("probes")).isEqualTo(CommandRun.expected("[['fx/smoke.c:4',0],['ai.c:5',0]]"));
    }

    @Test
    void aHeldTraceNamesTheSiteAlsoOnceConverted(@TempDir Path converted) throws Exception {
        String log = """
                {"frame":1,"confirmed":1,"hash":VALUE,"zones":{"ai":4}}
                {"type":"snapshot","frame":1,"pass":1,"state":{"x":VALUE},"probes":[["ai.c:3",9],["fx.c:88",VALUE]]}
                """;
        Files.writeString(logs.resolve("ann.jsonl"), log.replace("VALUE", "1"));
        Files.writeString(logs.resolve("bob.jsonl"), log.replace("VALUE", "2"));
        CommandRun.of("convert", logs, "-o", converted);
        for (Path match : List.of(logs, converted)) {
            assertThat(CommandRun.of("diff", match, "--json")
                            .json()
                            .get("probe")
                            .asString())
                    .isEqualTo("fx.c:88");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "CSHARP", "JAVA"})
    void deltasGiveTheSameStatesInAFractionOfTheSpace(Language language, @TempDir Path converted) throws Exception {
        Path whole = Files.move(exercise(language, "history"), logs.resolve("whole.jsonl"));
        Path deltas = exercise(language, "history-deltas");
        assertThat(Files.size(deltas)).isLessThan(Files.size(whole) / 10);
        List<JsonNode> records = records(deltas);
        int gap = records.stream()
                .map(record -> record.path("type").asString(""))
                .toList()
                .indexOf("gap");
        assertThat(records.get(gap + 1).has("state")).as("whole after a gap").isTrue();
        assertThat(records.stream().filter(record -> record.has("state") || record.has("blob")))
                .hasSizeBetween(4, 8);

        CommandRun.of("convert", logs, "-o", converted);
        List<JsonNode> expected = records(converted.resolve(whole.getFileName()));
        List<JsonNode> rebuilt = records(converted.resolve(deltas.getFileName()));
        assertThat(expected).hasSizeGreaterThan(480);
        assertThat(rebuilt.subList(1, rebuilt.size())).isEqualTo(expected.subList(1, expected.size()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcc -std=c99", "g++ -std=c++11 -x c++"})
    void theHeaderCompilesForWindowsBesideTheGamesOtherHeaders(String compiler) throws Exception {
        for (String order : List.of("ALONE", "WINDOWS_FIRST", "WINDOWS_LAST")) {
            Path program = logs.resolve(order + ".exe");
            programs.build(
                    compiler + order,
                    "x86_64-w64-mingw32-" + compiler + RecorderPrograms.STRICT + " -D" + order + " -o",
                    program,
                    RECORDERS.resolve("c/windows.c"));
            assertThat(Files.readString(program, StandardCharsets.ISO_8859_1))
                    .contains("_wsopen_s", "_wmkdir")
                    .doesNotContain("wbx");
        }
    }

    /** {@code flood} writes through a queue, and {@code fly} directly. */
    @ParameterizedTest
    @CsvSource({"C,flood", "C,fly", "CSHARP,flood", "CSHARP,fly", "JAVA,flood", "JAVA,fly"})
    void aFullDiskIsReportedAtTheEndAndStopsNothing(Language language, String mode) throws Exception {
        assumeTrue(Files.exists(Path.of("/dev/full")));
        assertThat(programs.run(language, "Exercise", mode, "/dev/full")).isEqualTo(new CommandRun(3, "", ""));
    }

    /** {@code oversize} is too large for the queue, and {@code huge} for the reader. */
    @ParameterizedTest
    @CsvSource({"C,oversize", "C,huge", "CSHARP,oversize", "CSHARP,huge", "JAVA,oversize", "JAVA,huge"})
    void aStateThatIsTooLargeIsShedAlone(Language language, String mode) throws Exception {
        assertThat(Files.readAllLines(exercise(language, mode)))
                .map(line -> line.replace('"', '\''))
                .containsExactly(
                        "{'frame':0,'confirmed':0,'hash':'00000000','inputs':{'state':0},'shed':true,'#':0}",
                        "{'frame':1,'confirmed':1,'hash':'00000001','inputs':{'state':1},'shed':true,'#':1}",
                        "{'type':'snapshot','frame':0,'shed':true,'#':2}",
                        "{'type':'end','#':3}");
    }

    @Test
    void aStateThatIsTooDeepOrTooLargeForMemoryIsShedAlone() throws Exception {
        assertThat(records(exercise(Language.C, "unwritable")))
                .containsExactly(
                        CommandRun.expected("{'frame':0,'shed':true,'hash':7,'#':0}"),
                        CommandRun.expected("{'frame':1,'hash':8,'shed':true,'#':1}"),
                        CommandRun.expected("{'type':'end','#':2}"));
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "CSHARP", "JAVA"})
    void aStalledPipeCostsStatesButNeitherHashesNorTheGame(Language language) throws Exception {
        assumeTrue(Files.exists(Path.of("/dev/stdout")));
        Path log = logs.resolve("ann.jsonl");
        Process game =
                programs.command(language, "Exercise", "stall", "/dev/stdout").start();
        try {
            assertThat(game.errorReader().readLine()).isEqualTo("played");
            Files.copy(game.getInputStream(), log);
            assertThat(game.waitFor()).isZero();
        } finally {
            game.destroyForcibly();
        }

        List<JsonNode> records = records(log);
        assertNumberedFromZero(records);
        assertThat(records)
                .filteredOn(record -> record.has("hash") && record.has("inputs"))
                .hasSize(2000)
                .allMatch(pass -> pass.has("shed") != (pass.has("state") || pass.has("patch")))
                .anyMatch(pass -> pass.has("state"))
                .anyMatch(pass -> pass.has("shed"));

        // The hashes of passes without their states still show a desync.
        Files.writeString(logs.resolve("bob.jsonl"), Files.readString(log).replace("\"000007", "\"100007"));
        JsonNode report = CommandRun.of("diff", logs, "--json").json();
        assertThat(report.get("verdict").asString()).isEqualTo("desync");
        assertThat(report.get("frame").asInt()).isEqualTo(0x700);
    }

    @ParameterizedTest
    @EnumSource(names = {"C", "CSHARP", "JAVA"})
    void aLineThatAConsoleDroppedIsNoticed(Language language) throws Exception {
        Path log = exercise(language, "fly");
        List<String> lines = Files.readAllLines(log);
        lines.remove(20);
        Files.write(log, lines);

        assertThat(CommandRun.of("diff", log, "--json").json().get("problems"))
                .anyMatch(problem -> problem.path("line").asInt(0) == 21);
    }
}
