package dev.rollscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits of docs/limits.md, from both sides, in a process with a heap of 256 MB. */
class LimitsTest {
    @TempDir
    Path folder;

    @TempDir
    Path scratch;

    private CommandRun diff() throws IOException, InterruptedException {
        return CommandRun.process(
                new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "diff",
                        folder.toString()),
                scratch);
    }

    /** Each peer logs one more state, made from its number. */
    private CommandRun diffAfterAdding(int frame, IntFunction<String> state) throws IOException, InterruptedException {
        for (int peer = 0; peer < 2; peer++) {
            new TestLogWriter(folder)
                    .append("p" + peer + ".jsonl", "{'frame':" + frame + ",'state':" + state.apply(peer) + "}\n");
        }
        return diff();
    }

    private static void assertRefused(CommandRun run, String limit) {
        assertThat(run.code()).as(run.err()).isEqualTo(3);
        assertThat(run.out() + run.err()).contains("limit of " + limit);
    }

    private static void assertDesync(CommandRun run, int frame) {
        assertThat(run.out()).as(run.err()).startsWith("Desync at frame " + frame);
    }

    private static IntFunction<String> nested(int levels) {
        return peer -> "{'a':".repeat(levels) + peer + "}".repeat(levels);
    }

    private static IntFunction<String> listing(String item, int count) {
        return peer -> "{'a':[" + (item + ",").repeat(count) + peer + "]}";
    }

    @Test
    void nesting() throws Exception {
        assertRefused(diffAfterAdding(0, nested(1_001)), "1000 levels");
        assertDesync(diffAfterAdding(1, nested(1_000)), 1);
    }

    @Test
    void entities() throws Exception {
        assertRefused(diffAfterAdding(0, listing("{}", 250_000)), "250,000 entities");
        assertDesync(diffAfterAdding(1, listing("{}", 249_999)), 1);
    }

    @Test
    void values() throws Exception {
        assertRefused(diffAfterAdding(0, listing("1", 15 << 20)), "2,000,000 values");
    }

    @Test
    void aSnapshotPastALimitIsNotComparedByOffsetWithItsLocalFields() throws Exception {
        String layout = "'local':['b'],'state':[{'name':'a','type':[],'count':'u32'},{'name':'b','type':'u8'}]";
        new TestLogWriter(folder).append("layout.json", "{'rollscopeLayout':1," + layout + "}");
        new TestLogWriter(folder).append("ann.jsonl", "{'frame':0,'blob':'////fwE='}\n");
        new TestLogWriter(folder).append("bob.jsonl", "{'frame':0,'blob':'////fwI='}\n");
        assertRefused(diff(), "250,000 entities");
    }

    @Test
    void lineLength() throws Exception {
        new TestLogWriter(folder).append("p0.jsonl", "{'frame':0,'hash':1}\n");
        new TestLogWriter(folder).append("p1.jsonl", "{'frame':0,'hash':1}\n");
        assertRefused(diffAfterAdding(1, peer -> "{'a':'" + "x".repeat(32 << 20) + peer + "'}"), "32 MB");
    }

    @Test
    void peers() throws Exception {
        IntFunction<String> log = peer -> TestLogWriter.header("m", "p" + peer) + "{'frame':0,'hash':" + peer + "}\n";
        new TestLogWriter(folder)
                .append("all.jsonl", IntStream.range(0, 256).mapToObj(log).collect(Collectors.joining()));
        assertDesync(diff(), 0);
        new TestLogWriter(folder).append("all.jsonl", log.apply(256));
        assertRefused(diff(), "256");
    }

    @Test
    void framesFarApartCostNoMoreThanNeighbours() throws Exception {
        for (int peer = 0; peer < 2; peer++) {
            new TestLogWriter(folder).append("p" + peer + ".jsonl", "{'frame':" + -(1L << 52) + ",'state':{'a':0}}\n");
        }
        assertDesync(diffAfterAdding(Integer.MAX_VALUE, nested(1)), Integer.MAX_VALUE);
    }
}
