package dev.rollscope.app;

import static dev.rollscope.app.CommandRun.expected;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ExtractTest {
    private TestLogWriter logs;
    private Path out;

    @BeforeEach
    void start(@TempDir Path folder, @TempDir Path scratch) {
        logs = new TestLogWriter(folder);
        out = scratch.resolve("replay");
    }

    /** Ten confirmed frames, in which # stands for the frame. */
    private void peer(String name, int player, IntFunction<String> fields) throws IOException {
        logs.append(name + ".jsonl", "{'type':'header','peer':'" + name + "','players':[" + player + "]}\n");
        for (int frame = 0; frame < 10; frame++) {
            logs.append(
                    name + ".jsonl",
                    ("{'frame':#,'confirmed':#," + fields.apply(frame) + "}\n").replace("#", "" + frame));
        }
    }

    private CommandRun extract(Object... args) {
        return CommandRun.of(Stream.concat(Stream.of("extract", logs.folder(), "-o", out), Stream.of(args))
                .toArray());
    }

    private JsonNode file(String name) throws IOException {
        return CommandRun.parse(Files.readString(out.resolve(name)));
    }

    private void desyncAtFive() throws IOException {
        peer("ann", 0, _ -> "'inputs':{'0':#,'1':'b#'},'state':{'x':#,'seed':18446744073709551615}");
        peer(
                "bob",
                1,
                frame -> "'inputs':{'0':#,'1':'b#'},'state':{'x':" + (frame < 5 ? "#" : "-1")
                        + ",'seed':18446744073709551615}");
    }

    @Test
    void itWritesTheLastAgreedStateAndTheInputsSince() throws IOException {
        desyncAtFive();
        CommandRun run = extract("--frame", 6);
        assertThat(run.code()).isZero();
        assertThat(run.out()).contains("frame 4", "5 to 6");
        assertThat(file("state.json")).isEqualTo(expected("{'x':4,'seed':18446744073709551615}"));
        assertThat(file("inputs.json"))
                .isEqualTo(expected("[{'frame':5,'inputs':{'0':5,'1':'b5'}},{'frame':6,'inputs':{'0':6,'1':'b6'}}]"));
        assertThat(file("expected.json").at("/bob/state/x").asInt()).isEqualTo(-1);
        assertThat(file("extract.json").get("stateFrame").asInt()).isEqualTo(4);
    }

    @Test
    void theDefaultIsTheFirstFrameThatDiffersAndAnExtractIsNotTakenForALog() throws IOException {
        desyncAtFive();
        out = logs.folder().resolve("replay");
        assertThat(extract().code()).isZero();
        assertThat(file("extract.json").get("lastFrame").asInt()).isEqualTo(5);
        assertThat(CommandRun.of("diff", logs.folder(), "--json").json().get("peers"))
                .isEqualTo(expected("['ann','bob']"));
    }

    @Test
    void aCorrectedPredictionIsNeverWritten() throws IOException {
        peer("ann", 0, _ -> "'inputs':{'0':0,'1':0},'state':{'x':#}");
        peer("bob", 1, _ -> "'inputs':{'0':0,'1':0},'state':{'x':#}");
        logs.append("ann.jsonl", "{'frame':10,'confirmed':9,'inputs':{'0':0,'1':0},'predicted':[1]}\n");
        logs.append(
                "ann.jsonl",
                "{'type':'input','frame':10,'player':1,'value':7}\n{'type':'input','frame':10,'player':0,'value':0}\n");
        logs.append("ann.jsonl", "{'frame':11,'confirmed':9,'inputs':{'0':0,'1':0},'predicted':[1]}\n");
        CommandRun run = extract("--frame", 11);
        assertThat(file("inputs.json"))
                .isEqualTo(expected(
                        "[{'frame':10,'inputs':{'0':0,'1':7}},{'frame':11,'inputs':{'0':0},'missing':['1']}]"));
        assertThat(run.out()).contains("player 1 (bob)", "missing", "frame 11");
        assertThat(run.code()).isEqualTo(3);
    }

    @Test
    void whereThePeersDisagreeThePlayersOwnPeerIsBelievedAndBothAreKept() throws IOException {
        peer("ann", 0, frame -> "'inputs':{'1':" + (frame == 5 ? 0 : 1) + "},'state':{'x':" + (frame < 5) + "}");
        peer("bob", 1, _ -> "'inputs':{'1':1},'state':{'x':true}");
        assertThat(extract().out()).contains("disagree", "player 1 (bob)", "frame 5");
        assertThat(file("inputs.json"))
                .isEqualTo(expected("[{'frame':5,'inputs':{'1':1},'disputed':{'1':{'ann':0,'bob':1}}}]"));
    }

    @Test
    void withoutInputsItSaysWhatToLog() throws IOException {
        logs.sound("ann");
        logs.peer("bob", 4);
        CommandRun run = extract();
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.out()).contains("frame 4", "`inputs`");
        assertThat(out.resolve("inputs.json")).doesNotExist();
    }

    @Test
    void withoutAStateItGivesTheInputsFromTheStart() throws IOException {
        peer("ann", 0, _ -> "'inputs':{'0':#},'hash':1");
        peer("bob", 1, frame -> "'inputs':{'0':#},'hash':" + (frame < 5 ? 1 : 2));
        CommandRun run = extract();
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.out()).contains("No state is logged");
        assertThat(file("inputs.json")).hasSize(6);
    }

    @Test
    void aSparseBlobIsWrittenAsBytesAndFramesThatNoLogHasAreNamed() throws IOException {
        for (String peer : List.of("ann", "bob")) {
            logs.append(
                    peer + ".jsonl",
                    "{'frame':0,'blob':'AQID','inputs':{'0':1}}\n{'frame':4,'hash':'" + peer + "','inputs':{'0':1}}\n");
        }
        assertThat(extract().out()).contains("1 to 3", "missing");
        assertThat(out.resolve("state.bin")).hasBinaryContent(new byte[] {1, 2, 3});
    }

    @Test
    void nothingIsOverwrittenUnaskedAndALogNever() throws IOException {
        desyncAtFive();
        extract("--frame", 99).assertFails("no frame 99", "frames 0 to 9");
        assertThat(out).doesNotExist();
        extract();
        extract("--frame", 2).assertFails("already exists", "--force");
        assertThat(file("state.json").get("x").asInt()).isEqualTo(4);
        assertThat(extract("--frame", 0, "--force").code()).isEqualTo(3);
        assertThat(out.resolve("state.json")).doesNotExist();

        Files.copy(logs.folder().resolve("ann.jsonl"), out.resolve("state.json"));
        extract("--force").assertFails("logs are never overwritten");
    }
}
