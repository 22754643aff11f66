package dev.rollscope.app;

import static dev.rollscope.app.RecorderPrograms.assertNumberedFromZero;
import static dev.rollscope.app.RecorderPrograms.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.app.RecorderPrograms.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Runs a game that plays frames 1 to 49, holds the last 8 states and dies, and reads what it left. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The programs use signals")
@ParameterizedClass
@EnumSource(names = {"C", "CSHARP", "JAVA"})
class RecorderCrashTest {
    private static final List<Integer> PLAYED = IntStream.range(1, 50).boxed().toList();
    private static final List<Integer> HELD = IntStream.range(42, 50).boxed().toList();

    private static RecorderPrograms programs;

    @Parameter
    Language language;

    @TempDir
    Path logs;

    @BeforeAll
    static void buildIn(@TempDir Path folder) {
        programs = new RecorderPrograms(folder);
    }

    private Path log() {
        return logs.resolve("ann.jsonl");
    }

    private CommandRun crash(String opening, String ending) throws Exception {
        CommandRun run = programs.run(language, "Crash", opening, ending, log());
        assertThat(run.code()).isNotZero();
        return run;
    }

    private static List<Integer> framesWith(String field, Path log) throws IOException {
        List<JsonNode> records = records(log);
        assertNumberedFromZero(records);
        return records.stream()
                .filter(record -> record.has(field))
                .map(record -> record.get("frame").asInt())
                .toList();
    }

    /** In C, {@code segv} is a fault with no handler. */
    @ParameterizedTest
    @CsvSource({"create,abort", "create,exit", "create,segv", "file,abort", "wait,abort"})
    void aCrashLosesNoRecord(String opening, String ending) throws Exception {
        crash(opening, ending);
        assertThat(framesWith("hash", log())).isEqualTo(PLAYED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "queued"})
    void aGameThatHangsCanBeFollowedAndKilled(String opening) throws Exception {
        Process game =
                programs.command(language, "Crash", opening, "hang", log()).start();
        try {
            assertThat(game.inputReader().lines().anyMatch("hanging"::equals)).isTrue();
            while (opening.equals("queued") && Files.readAllLines(log()).size() < PLAYED.size()) {
                Thread.sleep(20);
            }
        } finally {
            game.destroyForcibly().waitFor();
        }
        assertThat(framesWith("hash", log())).isEqualTo(PLAYED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "queued"})
    void heldStatesOutliveAnAbortThatFollowsTheReport(String opening) throws Exception {
        crash(opening, "desync");
        assertThat(framesWith("hash", log())).isEqualTo(PLAYED);
        assertThat(framesWith("state", log())).isEqualTo(HELD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"create", "queued"})
    void heldStatesOutliveAFaultInARecordAndTheGamesHandlerRuns(String opening) throws Exception {
        assertThat(crash(opening, "fault").out()).contains("handled");
        assertThat(framesWith("hash", log())).isEqualTo(PLAYED);
        assertThat(framesWith("state", log())).isEqualTo(HELD);

        Files.writeString(logs.resolve("bob.jsonl"), Files.readString(log()).replaceAll("\"x\":(4[5-9])", "\"x\":-$1"));
        JsonNode report = CommandRun.of("diff", logs, "--json").json();
        assertThat(report.get("frame").asInt()).isEqualTo(45);
        assertThat(report.at("/differences/0/path").asString()).isEqualTo("x");
    }

    @Test
    void heldStatesOutliveAnExceptionThatClosesTheLog() throws Exception {
        crash("create", "unwind");
        assertThat(framesWith("state", log())).isEqualTo(HELD);
        assertThat(records(log()))
                .map(record -> record.path("type").asString(""))
                .endsWith("snapshot", "gap", "end");
    }

    @Test
    void heldStatesOutliveAFaultOnAnotherThread() throws Exception {
        assertThat(crash("create", "thread").out()).contains("handled");

        // The game's thread writes until the end, so its last line may be cut short.
        String text = Files.readString(log());
        Files.writeString(log(), text.substring(0, text.lastIndexOf('\n')));
        List<Integer> states = framesWith("state", log());
        assertThat(states.size()).isGreaterThanOrEqualTo(HELD.size());
        assertThat(states).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void eachRunGetsItsOwnLogAndSaysWhere() throws Exception {
        Files.writeString(log(), "the first run");
        Files.writeString(logs.resolve("run-3"), "no folder");
        for (String folder : List.of("run-2", "run-4")) {
            Path chosen = logs.resolve(folder).resolve("ann.jsonl");
            CommandRun run = crash("create", "exit");
            assertThat(run.out().lines()).containsExactly(chosen.toString());
            assertThat(run.err().lines())
                    .containsExactly("Rollscope: " + log() + " exists, so this run's log is " + chosen);
            assertThat(framesWith("hash", chosen)).isEqualTo(PLAYED);
        }
        assertThat(log()).hasContent("the first run");
    }

    @Test
    void aLogThatCannotBeCreatedIsNeverSilent() throws Exception {
        Path nowhere = logs.resolve("missing/ann.jsonl");
        CommandRun run = programs.run(language, "Crash", "create", "exit", nowhere);

        assertThat(run.code()).isNotZero();
        assertThat(run.out() + run.err()).contains(nowhere.toString());
    }
}
