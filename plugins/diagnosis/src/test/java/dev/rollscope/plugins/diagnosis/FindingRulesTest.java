package dev.rollscope.plugins.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Finding;
import dev.rollscope.model.value.AttributePath;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FindingRulesTest extends DiagnosisTestBase {
    private static String rollingBack(int times, int depth) {
        return IntStream.range(0, 99)
                .mapToObj(frame -> passes(frame, frame, FindingRulesTest::busy)
                        + (frame >= 99 - times ? "\n" + passes(frame - depth + 1, frame, FindingRulesTest::busy) : ""))
                .collect(Collectors.joining("\n"));
    }

    private static String busy(int frame) {
        return "'inputs':{'0':" + frame + "},'predicted':[],'hash':" + frame;
    }

    @Test
    void theHashMissesAField() {
        peer("ann", passes(0, 9, _ -> "'hash':1,'state':{'gold':1}"));
        peer(
                "bob",
                passes(
                        0,
                        9,
                        frame -> "'hash':" + (frame < 8 ? 1 : 2) + ",'state':{'gold':" + (frame < 3 ? 1 : 2) + "}"));
        assertThat(analysis().findings())
                .containsExactly(new Finding(
                        "hash-misses",
                        "The game's hash misses gold",
                        "It went on agreeing until frame 8, 5 frames after the states had diverged.",
                        OptionalLong.of(8),
                        AttributePath.parse("gold")));
    }

    @Test
    void aHashThatDifferedBeforeTheFirstStatesDidNotNoticeLater() {
        peer("ann", passes(0, 9, frame -> "'hash':1" + (frame % 5 == 0 ? ",'state':{'gold':1}" : "")));
        peer(
                "bob",
                passes(
                        0,
                        9,
                        frame -> "'hash':" + (frame == 3 || frame == 4 ? 2 : 1)
                                + (frame % 5 == 0 ? ",'state':{'gold':" + (frame < 3 ? 1 : 2) + "}" : "")));
        assertThat(analysis().findings())
                .map(Finding::detail)
                .contains("It differed at frame 3, but agrees at frame 5, where the states differ.");
    }

    @Test
    void aDivergenceHealsButNotBecauseTheOutlierLeft() {
        peer("ann", passes(0, 4, _ -> "'hash':1"));
        peer("bob", passes(0, 4, _ -> "'hash':1"));
        peer("cho", pass(0, "'hash':2"));
        assertThat(findings()).isEmpty();

        peer("cho", pass(0, "'hash':2"), pass(1, "'hash':1"));
        assertThat(findings()).containsExactly("healed");
    }

    @Test
    void inputsDifferHarmlessly() {
        peer("ann", pass(0, "'inputs':{'0':1},'hash':1"));
        peer("bob", pass(0, "'inputs':{'0':2},'hash':1"));
        assertThat(findings()).containsExactly("inputs-differ");
    }

    @Test
    void aMatchIsIdleWithoutInputOrWithoutChange() {
        for (IntFunction<String> idle :
                List.<IntFunction<String>>of(frame -> "'inputs':{'0':0},'hash':" + frame, _ -> "'state':{'x':1}")) {
            peer("ann", passes(0, 20, idle));
            peer("bob", passes(0, 20, idle));
            assertThat(findings()).containsExactly("idle");
        }
        peer("ann", passes(0, 20, FindingRulesTest::busy));
        peer("bob", passes(0, 20, FindingRulesTest::busy));
        assertThat(findings()).isEmpty();
    }

    @Test
    void onePeerTakesNearlyAllTheRollbacks() {
        peer("ann", rollingBack(40, 2));
        peer("bob", rollingBack(2, 2));
        assertThat(analysis().findings()).extracting(Finding::title).containsExactly("ann takes 95% of the rollbacks");

        peer("bob", rollingBack(20, 2));
        assertThat(findings()).isEmpty();
    }

    @Test
    void aRollbackComesWithinASlotOfTheRing() {
        log("ann", header("'ringSize':8"), rollingBack(1, 6));
        log("bob", header("'ringSize':8"), rollingBack(1, 5));
        assertThat(analysis().findings())
                .extracting(Finding::title)
                .containsExactly("A rollback on ann nearly overran its ring");
    }

    @Test
    void aDifferingResimulationOfAPredictedFrameIsAFinding() {
        String guess = "'inputs':{'0':1,'1':2},'predicted':[1],'confirmed':1,";
        peer("ann", passes(0, 1, _ -> guess + "'hash':0"), pass(1, guess + "'hash':1"));
        peer("bob", passes(0, 1, frame -> guess + "'hash':" + frame));
        assertThat(findings()).containsExactly("rerun-differs");
    }

    @Test
    void peersLogOneStateDifferently() {
        peer("ann", pass(0, "'hash':1,'state':{'v':0.1,'debug':1}"));
        peer("bob", pass(0, "'hash':1,'state':{'v':0.100000001}"));
        assertThat(findings()).containsExactly("unlogged-key", "float-spelling");
    }

    @Test
    void otherBuildsThatAgreedAtFirstAreNoCause() {
        log("ann", header("'meta':{'build':'1.4'}"), pass(0, "'hash':1"), pass(1, "'hash':1"));
        log("bob", header("'meta':{'build':'1.5'}"), pass(0, "'hash':1"), pass(1, "'hash':2"));
        assertThat(causes()).isEmpty();
        assertThat(findings()).containsExactly("headers-differ");
    }
}
