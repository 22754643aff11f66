package dev.rollscope.app;

import static dev.rollscope.app.CommandRun.expected;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class StatsAndStateTest {
    @TempDir
    Path folder;

    private TestLogWriter logs;

    @BeforeEach
    void createLogs() {
        logs = new TestLogWriter(folder);
    }

    /** Frame 1 is guessed wrongly and run again; 2 has no state; 3 is never confirmed. */
    private Path rolledBack() throws IOException {
        return logs.append("ann.jsonl", TestLogWriter.header("m1", "ann") + """
                {'frame':0,'confirmed':0,'inputs':{'1':0},'predicted':[],'state':{'x':0}}
                {'frame':1,'confirmed':0,'inputs':{'1':0},'predicted':['1'],'state':{'x':10}}
                {'frame':1,'confirmed':1,'inputs':{'1':5},'predicted':[],'state':{'x':11,'a':9007199254740993}}
                {'frame':2,'confirmed':2,'inputs':{'1':5},'predicted':[]}
                {'frame':3,'confirmed':2,'inputs':{'1':5},'predicted':['1'],'state':{'x':30}}
                """);
    }

    @Test
    void statsCoverEveryPeerOfEveryMatchWithNullForTheUnknown() throws IOException {
        rolledBack();
        logs.append("bob.jsonl", TestLogWriter.header("m2", "bob") + TestLogWriter.passes(2, _ -> "{}"));
        JsonNode peers = CommandRun.of("stats", folder, "--json").json().get("peers");
        assertThat(peers.get(0).properties()).containsAll(expected("""
                {'peer':'ann','match':'m1','firstFrame':0,'lastFrame':3,'passes':5,'resimulated':1,'rollbacks':1,
                 'maxDepth':1,'misses':{'1':1},'costMicros':null,'sent':null}""").properties());
        assertThat(peers.get(1).properties())
                .containsAll(
                        expected("{'peer':'bob','match':'m2','misses':null}").properties());
        assertThat(peers.at("/1/advice/prediction").asString()).contains("`predicted`");
    }

    @Test
    void statsForPeopleSayWhatToLog() throws IOException {
        CommandRun run = CommandRun.of("stats", rolledBack());
        assertThat(run.code()).isZero();
        assertThat(run.out()).containsPattern("Rollbacks +1\n").contains("1 of 2 (50%)", "Log `us`");
    }

    @Test
    void stateIsTheFinalPassInLoggedOrder() throws IOException {
        assertThat(CommandRun.of("state", rolledBack(), "--frame", 1))
                .isEqualTo(new CommandRun(0, "{\n  \"x\": 11,\n  \"a\": 9007199254740993\n}\n", ""));
    }

    @Test
    void aStateThatIsNotSettledComesWithANote() throws IOException {
        Path ann = rolledBack();
        CommandRun replaced = CommandRun.of("state", ann, "--frame", 1, "--pass", 1);
        assertThat(replaced.json()).isEqualTo(expected("{'x':10}"));
        assertThat(replaced.err()).contains("pass 1 of 2", "not settled");
        assertThat(CommandRun.of("state", ann, "--frame", 3).err()).contains("not confirmed");
    }

    @Test
    void aMissingStateNamesWhatThereIs() throws IOException {
        Path ann = rolledBack();
        CommandRun.of("state", ann, "--frame", 2).assertFails("no state for frame 2", "1 and 3");
        CommandRun.of("state", ann, "--frame", -7).assertFails("no frame -7", "frames 0 to 3");
        CommandRun.of("state", ann, "--frame", 1, "--pass", 3).assertFails("no pass 3", "2 passes");
        CommandRun.of("state", ann, "--frame", 1, "--pass", 0).assertFails("counted from 1");
        CommandRun.of("state", logs.append("bare", "{'frame':0,'hash':'a'}\n"), "--frame", 0)
                .assertFails("holds no states", "Log `state`");
    }

    @Test
    void severalPeersNeedAChoice() throws IOException {
        logs.sound("ann");
        logs.peer("bob", 0);
        CommandRun.of("state", folder, "--frame", 1).assertFails("ann and bob", "--peer");
        CommandRun.of("state", folder, "--frame", 1, "--peer", "cho").assertFails("no peer cho", "ann and bob");
        assertThat(CommandRun.of("state", folder, "--frame", 1, "--peer", "bob").json())
                .isEqualTo(expected("{'x':-1}"));
    }
}
