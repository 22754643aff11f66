package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    @TempDir
    Path folder;

    @Test
    void aSoundLogIsToldWhatMoreFieldsWouldUnlock() throws IOException {
        Path log = new TestLogWriter(folder).append("ann.jsonl", "{'frame':0,'hash':'a'}\n{'frame':1,'ha");
        CommandRun run = CommandRun.of("check", log);
        assertThat(run.code()).isZero();
        assertThat(run.out())
                .contains("no damage", "the state diff", "Log `state`", "cut short")
                .doesNotContain("Log `hash`");
        assertThat(CommandRun.of("check", log, "--json").json().at("/peers/0/holds"))
                .isEqualTo(CommandRun.expected("['hashes']"));
    }

    @Test
    void everyStateIsParsedEvenThoseThatNoComparisonNeeds() throws IOException {
        TestLogWriter logs = new TestLogWriter(folder);
        for (String peer : List.of("ann", "bob")) {
            logs.peer(peer, frame -> frame == 4 ? "{'x':1..2}" : "{'x':1}");
        }
        CommandRun run = CommandRun.of("check", folder);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.out()).contains("2 faults", "ann.jsonl, line 6", "bob.jsonl, line 6");
    }
}
