package dev.rollscope.analysis.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.LogTestBase;
import dev.rollscope.analysis.VerdictFacts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InSyncEvidenceCheckTest extends LogTestBase {
    private static final String HASHED = "'hash':#";

    private String headline() {
        return analysis().verdict().headline();
    }

    @ParameterizedTest
    @ValueSource(strings = {"'hash':0", "'hash':'deadbeef'", "'hash':''", "'hash':7,'inputs':{'1':#}"})
    void aHashThatNeverChangesShowsNothing(String fields) {
        logs.add("ann", passes(0, 3, fields)).add("bob", passes(0, 3, fields));
        assertThat(headline()).startsWith("Inconclusive").contains("same on every frame");
    }

    @Test
    void aStubOnOnePeerIsNoDesync() {
        logs.add("ann", passes(1, 20, HASHED)).add("bob", passes(1, 20, HASHED)).add("cho", passes(1, 20, "'hash':0"));
        assertThat(headline()).startsWith("Inconclusive. The hash of cho");
    }

    @Test
    void statesBesideAStubStillCount() {
        String fields = "'hash':0,'state':{'x':#}";
        logs.add("ann", passes(0, 20, fields)).add("bob", passes(0, 20, fields));
        assertThat(verdict()).isEqualTo(VerdictFacts.IN_SYNC);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{'camera':#}", "{'world':{}}", "{'tick':#}"})
    void statesWithNothingToCompareShowNothing(String state) {
        logs.add("ann", passes(0, 9, "'state':" + state)).add("bob", passes(0, 9, "'state':" + state));
        assertThat(analysis("camera").verdict().headline()).contains("nothing that could have differed");
    }

    @Test
    void equalInputsBesideASkippedFieldShowNothing() {
        logs.add("ann", passes(0, 9, "'inputs':{'1':#},'sum':1")).add("bob", passes(0, 9, "'inputs':{'1':#},'sum':2"));
        assertThat(headline()).startsWith("Inconclusive").contains("sum");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 50, 99})
    void oneFrameOfAHundredIsNotTheMatch(int frame) {
        logs.add("ann", passes(0, 99, HASHED)).add("bob", passes(frame, frame, HASHED));
        assertThat(verdict()).isEqualTo(VerdictFacts.INCONCLUSIVE);
    }

    @Test
    void aHashEverySecondIs() {
        logs.add("ann", passes(0, 130, HASHED))
                .add("bob", passes(0, 0, HASHED), passes(60, 60, HASHED), passes(120, 120, HASHED));
        assertThat(verdict()).isEqualTo(VerdictFacts.IN_SYNC);
    }

    @ParameterizedTest
    @CsvSource({"30, Inconclusive", "70, In sync"})
    void aPeerThatStopsEarlyIsNamed(int last, String verdict) {
        logs.add("ann", passes(0, 99, HASHED)).add("bob", passes(0, 99, HASHED)).add("cho", passes(0, last, HASHED));
        assertThat(headline()).startsWith(verdict).contains("log of cho stops at frame " + last);
    }

    @Test
    void aLateJoinerIsJudgedFromWhereItJoined() {
        logs.add("ann", passes(0, 99, HASHED)).add("bob", passes(80, 99, HASHED));
        assertThat(headline()).isEqualTo("In sync over frames 80 to 99: ann and bob agree");
    }

    @Test
    void norDoesAHashThatStopsChanging() {
        String frozen = passes(0, 9, HASHED) + "\n" + passes(10, 99, "'hash':10");
        logs.add("ann", frozen).add("bob", frozen);
        assertThat(headline()).startsWith("Inconclusive. The hash never changes after frame 10");
    }
}
