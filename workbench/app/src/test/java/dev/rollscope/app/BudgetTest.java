package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.session.settings.BudgetFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetTest {
    @TempDir
    Path folder;

    @TempDir
    Path scratch;

    private TestLogWriter logs;

    /** Frames of 1.1 ms and 2.2 ms, with 3 slots of the ring to spare. */
    @BeforeEach
    void writeLog() throws IOException {
        logs = new TestLogWriter(folder);
        logs.append("ann.jsonl", """
                {'type':'header','match':'m1','peer':'ann','ringSize':4}
                {'frame':0,'us':1100,'confirmed':0,'predicted':[]}
                {'frame':1,'us':2200,'confirmed':1,'predicted':[]}
                """);
    }

    private Path file(String text) throws IOException {
        return Files.writeString(scratch.resolve("budget.json"), text.replace('\'', '"'));
    }

    private CommandRun check(String limits, Object... more) throws IOException {
        Path budget = file("{'version':1,'limits':{" + limits + "}}");
        return CommandRun.of(Stream.concat(Stream.of("stats", folder, "--budget", budget), Stream.of(more))
                .toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'frameCostMaxMs':2.2,'ringHeadroom':3 | 0 | Within budget: 2 checks.
            'missRate':0                          | 0 | Within budget
            'frameCostMaxMs':2.1999               | 4 | Worst frame cost of ann (ann.jsonl): 2.2 ms, above 2.1999 ms
            'ringHeadroom':4                      | 4 | 3 slots, below 4 slots
            'maxDepth':9,'roundTripP95Ms':100     | 3 | Round trip p95 of ann (ann.jsonl): Log the metric `rttMs`.
            'frameCostP50Ms':1,'packetLoss':1     | 4 | Could not be checked against the budget: 1 of 2 checks
            """)
    void theExitCodeTellsTheResult(String limits, int code, String words) throws IOException {
        for (CommandRun run : List.of(check(limits), check(limits, "--summary"))) {
            assertThat(run.code()).as(run.err()).isEqualTo(code);
            assertThat(run.out()).contains(words);
        }
    }

    @Test
    void jsonHasEachCheck() throws IOException {
        assertThat(check("'frameCostP50Ms':1", "--json").json().get("budget")).isEqualTo(CommandRun.expected("""
                {'result':'over','damaged':[],'checks':[{'figure':'frameCostP50Ms','result':'over','value':1.1,'limit':1.0,
                 'peer':'ann','match':'m1','file':'ann.jsonl','detail':'1.1 ms, above 1 ms'}]}"""));
    }

    @Test
    void lostRecordsDoNotPass() throws IOException {
        logs.append("ann.jsonl", "{'type':'gap','count':5}\n{'frame':9,'us':1}\n");
        assertThat(check("'maxDepth':9").code()).isEqualTo(3);
        assertThat(check("'frameCostMaxMs':2").code()).isEqualTo(4);
    }

    @Test
    void anUnreadableLogDoesNotPass() throws IOException {
        logs.append("bob.jsonl", "");
        for (CommandRun run : List.of(check("'maxDepth':9"), check("'maxDepth':9", "--summary"))) {
            assertThat(run.code()).isEqualTo(3);
            assertThat(run.out()).contains("could not be checked", "bob.jsonl");
        }
    }

    @Test
    void aServerIsExcusedOnlyBesideAClient() throws IOException {
        logs.append("server.jsonl", "{'type':'header','match':'m1','role':'server'}\n{'frame':0}\n");
        assertThat(check("'ringHeadroom':1").code()).isZero();
        Files.delete(folder.resolve("ann.jsonl"));
        assertThat(check("'ringHeadroom':1").code()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'version':1,'limits':{'maxDepth':                   | is damaged at line 1, column
            {'version':1,'limits':{'maxDepth':1,'maxDepth':9}}   | is damaged
            {'version':1,'limits':{'maxDepth':1}} {}             | is damaged
            ""                                                   | not a budget file
            {'frame':0}                                          | not a budget file
            {'version':2,'limits':{'maxDepth':1}}                | is of version 2
            {'version':1,'limits':{'maxDepth':1},'limit':{}}     | has the key
            {'version':1,'limits':{'maxDeph':1}}                 | not a figure
            {'version':1,'limits':{'maxDepth':'1'}}              | takes a number
            {'version':1,'limits':{'maxDepth':null}}             | takes a number
            {'version':1,'limits':{'maxDepth':1e999}}            | takes a number
            {'version':1,'limits':{'missRate':25}}               | a share from 0 to 1
            """)
    void aDamagedBudgetIsReportedAndNeverOverwritten(String text, String words) throws IOException {
        Path budget = file(text);
        CommandRun.of("stats", folder, "--budget", budget).assertFails(budget.toString(), words);
        assertThatThrownBy(() -> new BudgetFile(budget).write(PerformanceBudget.NONE))
                .hasMessageContaining("left as it is");
        assertThat(Files.readString(budget)).isEqualTo(text.replace('\'', '"'));
    }

    @Test
    void aMissingOrEmptyBudgetIsAnError() throws IOException {
        CommandRun.of("stats", folder, "--budget", scratch.resolve("none.json")).assertFails("no file");
        check("").assertFails("sets no limit");
    }
}
