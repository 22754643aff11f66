package dev.rollscope.plugins.triage;

import static dev.rollscope.plugins.triage.TriageTestLogs.header;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.api.ExitCode;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.plugins.triage.TriageMatchSummary.DesyncSignature;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignatureGroupsTest {
    private TriageTestLogs logs;
    private int played;

    @BeforeEach
    void start(@TempDir Path folder) {
        logs = new TriageTestLogs(folder);
    }

    /** The state's # is 0, and from a frame on is 50 on bob. */
    private void play(String state, int wrongFrom, String metaOfAnn, String metaOfBob) throws IOException {
        played++;
        logs.append(
                played + "/ann.jsonl",
                header("'meta':{" + metaOfAnn + "}")
                        + TriageTestLogs.frames(_ -> "'state':" + state.replace("#", "0")));
        logs.append(
                played + "/bob.jsonl",
                header("'meta':{" + metaOfBob + "}")
                        + TriageTestLogs.frames(
                                frame -> "'state':" + state.replace("#", frame < wrongFrom ? "0" : "50")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            units[id=7].x|VALUE|units[*].x
            units.7.hp|VALUE|units.*.hp
            grid[3][4]|VALUE|grid[*][*]
            slots.-2.vec3|VALUE|slots.*.vec3
            players.p2.m01|VALUE|players.p*.m01
            shots.shot17|MISSING|shots.shot*
            ["/Node2D/Drone07"].x|VALUE|["/Node2D/Drone*"].x
            things.3f2a81c0-77aa-4b1e-9c3d-0e5b7a91d2fe.x|VALUE|things.*.x
            inputs.ann.fire|INPUT|inputs.*.fire
            """)
    void aSignatureLeavesOutIds(String path, ValueMismatch.Kind kind, String expected) {
        AttributeDifference difference = new AttributeDifference(AttributePath.parse(path), kind, Map.of());
        Divergence divergence =
                new Divergence(1, OptionalLong.empty(), null, List.of(), List.of(), List.of(difference), null, null);
        assertThat(DesyncSignature.of(List.of(), divergence)).isEqualTo("unknown " + expected);
    }

    @Test
    void desyncsOfOneFieldAreOneGroupWhateverTheEntityAndFrame() throws Exception {
        play("{'score':#}", 5, "", "");
        play("{'units':[{'id':7,'hp':#}]}", 60, "", "");
        play("{'units':[{'id':9,'hp':#}]}", 20, "", "");
        assertThat(logs.triage().groups())
                .extracting(
                        TriageResult.Group::signature,
                        group -> group.matches().size(),
                        group -> group.example().name())
                .containsExactly(tuple("unknown units[*].hp", 2, "3"), tuple("unknown score", 1, "1"));
    }

    @Test
    void ratesAreSplitByBuildAndByMixOfPlatforms() throws Exception {
        play("{'x':#}", 5, "'build':7,'platform':'x64'", "'build':7,'platform':'arm'");
        play("{'x':#}", TriageTestLogs.NEVER, "'build':7,'platform':'arm'", "'build':7,'platform':'x64'");
        play("{'x':#}", TriageTestLogs.NEVER, "'build':8,'platform':'x64'", "'build':8,'platform':'x64'");
        logs.append("4/ann.jsonl", header("'meta':{'build':8}") + TriageTestLogs.hashes(4, TriageTestLogs.NEVER));
        TriageResult triage = logs.triage();
        assertThat(triage.builds()).containsExactly(new DesyncRate("7", 1, 2, 0), new DesyncRate("8", 0, 1, 1));
        assertThat(triage.platforms())
                .containsExactly(new DesyncRate("arm + x64", 1, 2, 0), new DesyncRate("x64", 0, 1, 0));
    }

    @Test
    void theIntervalIsWilsons() {
        DesyncRate rate = new DesyncRate(null, 10, 100, 0);
        assertThat(rate.low()).isCloseTo(0.0552, within(1e-4));
        assertThat(rate.high()).isCloseTo(0.1744, within(1e-4));
        assertThat(new DesyncRate(null, 0, 10, 0).interval()).isEqualTo("0–28%");
    }

    @Test
    void whatIsIgnoredIsCounted() throws Exception {
        play("{'fx':#,'y':1}", 5, "", "");
        play("{'fx':#,'y':1}", TriageTestLogs.NEVER, "", "");
        play("{'y':1}", TriageTestLogs.NEVER, "", "");
        TriageResult triage = logs.triage("fx");
        assertThat(triage.exitCode()).isEqualTo(ExitCode.OK);
        assertThat(triage.ignoredSummary())
                .contains("1 ignore rule covers attributes in 2 matches, and they differ in 1");
    }
}
