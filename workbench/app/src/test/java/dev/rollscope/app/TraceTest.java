package dev.rollscope.app;

import static dev.rollscope.app.CommandRun.expected;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class TraceTest {
    @TempDir
    Path folder;

    private TestLogWriter logs;

    @BeforeEach
    void createLogs() {
        logs = new TestLogWriter(folder);
    }

    private void writeEveryStatus() throws IOException {
        logs.sound("ann");
        logs.append("bob.jsonl", TestLogWriter.header("m1", "bob") + """
                {'frame':0,'confirmed':0,'state':{'x':0}}
                {'frame':1,'confirmed':1,'state':{}}
                {'frame':2,'confirmed':2}
                {'frame':3,'confirmed':2,'state':{'x':-7}}
                """);
    }

    @Test
    void csvTellsTheStatusesApart() throws IOException {
        writeEveryStatus();
        assertThat(CommandRun.of("trace", folder, "--path", "x", "--to", 3, "--csv"))
                .isEqualTo(new CommandRun(0, """
                frame,ann,bob,differs,ann status,bob status
                0,0,0,false,settled,settled
                1,1,,true,settled,absent
                2,2,,false,settled,not-logged
                3,3,-7,false,settled,unsettled
                """, ""));
    }

    @Test
    void theTableTellsThemApartToo() throws IOException {
        writeEveryStatus();
        assertThat(CommandRun.of("trace", folder, "--path", "x", "--from", 1, "--to", 3)
                        .out())
                .endsWith("""
                  Frame   ann   bob
                  1       1     (absent)         <- differs
                  2       2     (not logged)
                  3       3     -7 (unsettled)
                """);
    }

    @Test
    void aStateThatCannotBeRebuiltIsMarkedAsDamaged() throws IOException {
        Path ann = logs.sound("ann");
        logs.append("ann.jsonl", "{'frame':10,'patch':{'x':###}}\n{'frame':11,'confirmed':11,'patch':{'y':1}}\n");
        assertThat(CommandRun.of("trace", ann, "--path", "x", "--from", 11, "--csv")
                        .out())
                .endsWith("11,,false,damaged\n");
    }

    @Test
    void jsonIsOneDocumentAcrossBlocks() throws IOException {
        logs.append(
                "ann",
                TestLogWriter.header("m", "ann")
                        + TestLogWriter.passes(9_000, at -> at < 5_000 ? "{}" : "{'x':" + at + "}"));
        JsonNode frames =
                CommandRun.of("trace", folder, "--path", "x", "--json").json().get("frames");
        assertThat(frames.findValues("frame"))
                .map(JsonNode::asInt)
                .hasSize(9_000)
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(frames.get(0))
                .isEqualTo(expected("{'frame':0,'values':{},'status':{'ann':'absent'},'differs':false}"));
        assertThat(frames.at("/8999/values/ann").asInt()).isEqualTo(8_999);
        assertThat(CommandRun.of("trace", folder, "--path", "x", "--to", 0).out())
                .contains("(absent)");
    }

    @Test
    void textInCsvIsNeverAFormula() throws IOException {
        List<String> values = List.of("'=1+1'", "' @A1'", "'a,\\'b'", "-1.5", "-Infinity");
        logs.append(
                "a",
                TestLogWriter.header("m", "+ann")
                        + TestLogWriter.passes(5, frame -> "{'x':" + values.get(frame) + "}"));
        assertThat(CommandRun.of("trace", folder, "--path", "x", "--csv").out())
                .contains("frame,'+ann,", "0,'=1+1,", "1,' @A1,", "2,\"a,\"\"b\",", "3,-1.5,", "4,'-Infinity,");
    }

    @Test
    void whatCannotBeTracedFailsBeforeAnyOutput() throws IOException {
        logs.peer("ann", _ -> "{'unit':{'hp':1,'x':2}}");
        CommandRun.of("trace", folder, "--path", "unit.y", "--json").assertFails("unit.y", "hp and x");
        CommandRun.of("trace", folder, "--path", "unit[").assertFails("--path");
        CommandRun.of("trace", folder, "--path", "unit", "--from", 50).assertFails("frames 0 to 9");
        CommandRun.of("trace", folder, "--path", "unit", "--from", 5, "--to", 4).assertFails("--from 5", "--to 4");
        CommandRun.of("trace", folder, "--path", "unit", "--json", "--csv").assertFails("not both");
    }
}
