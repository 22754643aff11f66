package dev.rollscope.adapters.rollscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.model.Event;
import dev.rollscope.model.Recording;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsoleLogReadingTest extends NativeLogTestBase {
    private static final String UNITY = "Initialize engine version: 2022.3.10f1";

    @Test
    void aRecordMayHaveAPrefixAndASuffix() throws Exception {
        Recording log = read(
                "[12:00:01] {net} {'frame':0,'state':{'x':1}}\u001b[0m",
                "Loading",
                "[12:00:02] {'frame':1,'hash':2} (Net.cs:3)");
        assertThat(frames(log)).containsExactly(0L, 1L);
        assertThat(json(log.passes().state(0).read())).isEqualTo("{'x':1}");
        assertThat(problems()).containsExactly("NOTE ann.jsonl: is a console log; lines without a Rollscope record: 1");
    }

    @Test
    void theGamesOtherJsonIsNoRecord() throws Exception {
        Recording log = read(
                UNITY,
                "{'frame':0,'hash':1,'fps':60}",
                "{'frame':0,'fps':60}",
                "{'type':'input','key':'A'}",
                "GET {'user':{'frame':9,'hash':'a'}}",
                "{'frame':1}");
        assertThat(frames(log)).containsExactly(0L, 1L);
        assertThat(events(log)).isEmpty();
    }

    @Test
    void aRecordThatTheConsoleCutOrMixedWithAnotherIsAGap() throws Exception {
        Recording log = read(
                UNITY,
                "I {'frame':0}",
                "I {'frame':1,'state':{'a':[1,2",
                "I 3]}}",
                "I {'frame':2}",
                "I {'frame':3}I {'frame':4}");
        assertThat(frames(log)).containsExactly(0L, 2L);
        assertThat(problems())
                .filteredOn(problem -> !problem.startsWith("NOTE"))
                .hasSize(2)
                .allMatch(problem -> problem.matches("DAMAGE ann.jsonl, line [36].*"));
    }

    @Test
    void recordsMayBeginLongAfterTheBanner() throws Exception {
        String noise = "--------- beginning of main\n" + "D Audio: underrun\n".repeat(5_000);
        assertThat(new NativeLogAdapter().claims(bytes(noise))).isFalse();
        assertThat(new NativeLogAdapter().resembles(List.of(), bytes(noise))).isPresent();
        assertThat(frames(read(noise, "I Unity: {'frame':4,'hash':1}"))).containsExactly(4L);
        assertThat(readAll(noise)).isEmpty();
        assertThat(problems()).singleElement().asString().startsWith("NOTE").contains("console log");
    }

    @Test
    void aPlainLogWithSomeGarbledLinesIsStillDamaged() throws Exception {
        Recording log = read("{'frame':0}\n{'frame':1}\ngarbled\n".repeat(4));
        assertThat(events(log)).hasSize(4).containsOnly(new Event.Gap());
    }
}
