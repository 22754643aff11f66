package dev.rollscope.plugins.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.SkippedDiagnosisRule;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The causes that are told from the first states that differ. */
class StateCauseRulesTest extends DiagnosisTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1.25 | 1.5 | 1.5000001 | float-drift
            1.25 | 1.5 | 1.5000001192092896 | float-drift
            0.1234567890123 | 0.3 | 0.30000000000000004 | float-drift
            0.1234567890123 | 0.0 | 2.7755575615628914e-17 | float-drift
            1.0 | 0.0 | -0.0 | float-drift
            1.0 | 2.5 | NaN | float-drift
            1.2345678901234 | 1.629337177616479 | 1.629337277616479 |
            1.2345678901234 | 1.5 | 1.5000001 |
            65536 | 98304 | 98305 |
            1.0 | 5000000.0 | 5000001.0 |
            1.0 | 2.5 | Infinity |
            [1.5,1] | [1.5,1] | [1.5000001,2] |
            [1,2,3] | [1,2,3] | [3,2,1] | order
            [0,1,0,0] | [0,1,0,0] | [0,0,1,0] |
            [] | [{'k':'a','v':1},{'k':'b','v':2}] | [{'k':'b','v':3},{'k':'a','v':1}] | order
            [] | [{'k':'a','v':1},{'k':'b','v':2}] | [{'k':'a','v':2},{'k':'b','v':1}] |
            [] | [{'id':1,'y':1},{'id':2,'y':2},{'id':3,'y':3}] | [{'id':2,'y':2},{'id':3,'y':3},{'id':1,'y':4}] |
            [] | [{'id':1},{'id':2},{'id':3}] | [{'id':3},{'id':2}] | entity-mismatch
            [] | [[1,1],[2,2],[3,3]] | [[2,2],[3,3]] | entity-mismatch
            [{'id':1,'life':30}] | [{'id':1,'life':2}] | [] |
            [{'id':1,'life':2}] | [{'id':1,'life':1}] | [] | entity-mismatch
            [null] | [null] | [{'hp':1}] | entity-mismatch
            {} | {'17':90} | {} | entity-mismatch
            {'hp':1} | {'hp':1} | {'hp':1,'buff':{'left':3}} |
            {'Rng':1} | {'Rng':2} | {'Rng':3} | rng-drift
            {} | {'RandomNumberGenerator':{'s':2}} | {'RandomNumberGenerator':{'s':3}} | rng-drift
            {} | {'rng':2,'hp':1} | {'rng':3,'hp':2} |
            {} | {'operand':2} | {'operand':3} |
            {} | {'seedCount':2} | {'seedCount':3} |
            {} | {'randomOffset':2} | {'randomOffset':3} |
            {} | {'rngstate':2} | {'rngstate':3} | rng-drift
            {} | {'u1':[1,2],'u2':[3,4]} | {'u1':[1,2]} | entity-mismatch
            {} | {'path':[1,2],'queue':[3,4]} | {'path':[1,2]} |
            [{'x':20,'by':1}] | [{'x':21,'by':1}] | [{'x':3,'by':2},{'x':21,'by':1}] | entity-mismatch
            [{'hp':30,'by':1}] | [{'hp':2,'by':1}] | [] |
            {'next':1,'all':[]} | {'next':1,'all':[]} | {'next':2,'all':[{'id':1}]} | entity-mismatch
            [] | [9000.123,1.234,2.345,3.456] | [9000.124,1.234,2.345,3.456] |
            [] | [9000.123,1.2345678,2.345,3.456] | [9000.124,1.2345678,2.345,3.456] | float-drift
            [] | [9000.123,1.5,2.25,3.1] | [9000.124,1.5,2.25,3.1] | float-drift
            """)
    void aSymptomFitsOrTheRulesStaySilent(String before, String ofAnn, String ofBob, String cause) {
        diverge("{'v':" + before + "}", "{'v':" + ofAnn + "}", "{'v':" + ofBob + "}");
        assertThat(causes()).isEqualTo(Stream.ofNullable(cause).toList());
    }

    @Test
    void theVerdictNamesTheCauseAndTheEvidenceThePlatforms() {
        for (String name : List.of("ann", "bob", "cho")) {
            boolean odd = name.equals("cho");
            log(
                    name,
                    header("'meta':{'platform':'" + (odd ? "arm64" : "x64") + "'}"),
                    passes(
                            0,
                            31,
                            frame -> "'hash':" + (odd && frame > 30 ? 2 : 1) + ",'probes':[['Movement.step',"
                                    + (odd && frame > 2 ? 2 : 1) + "]],'state':{'units':[{'id':7,'x':"
                                    + (odd && frame > 2 ? "1.5000001" : "1.5") + "}]}"));
        }
        assertThat(analysis().verdict().detail())
                .isEqualTo("Suspected float drift in units[id=7].x, 1 ULP, first seen in Movement.step."
                        + " The game's own hash noticed 28 frames later.");
        assertThat(evidence())
                .last()
                .asString()
                .contains("follows the peers' platform", "\"x64\" on ann and bob, but \"arm64\" on cho");
    }

    @Test
    void oneStepOfBinaryFixedPointIsNoFloatDrift() {
        IntFunction<String> state = steps -> "{'v':"
                + Stream.of(steps, 70_001, 90_003, 110_005)
                        .map(raw -> raw / 65_536.0)
                        .toList() + "}";
        diverge(state.apply(6_000_001), state.apply(6_100_001), state.apply(6_100_002));

        assertThat(causes()).isEmpty();
    }

    @Test
    void equalBytesUnderDifferentHashesAreUnloggedState() {
        peer("ann", passes(0, 3, _ -> "'hash':1,'blob':'AAEC'"));
        peer("bob", passes(0, 3, frame -> "'hash':" + (frame < 3 ? 1 : 2) + ",'blob':'AAEC'"));
        assertThat(causes()).containsExactly("unlogged-state");

        peer("bob", passes(0, 2, _ -> "'hash':1,'blob':'AAEC'"), pass(3, "'hash':2,'blob':'AAIB'"));
        assertThat(causes()).isEmpty();
    }

    @Test
    void aHeaderThatNamesTheGeneratorEndsTheGuessing() {
        log("ann", header("'rng':['dice']"), pass(0, "'state':{}"), pass(1, "'state':{'dice':1,'seed':1}"));
        peer("bob", pass(0, "'state':{}"), pass(1, "'state':{'dice':2,'seed':1}"));
        assertThat(causes()).containsExactly("rng-drift");

        peer("bob", pass(0, "'state':{}"), pass(1, "'state':{'dice':1,'seed':2}"));
        assertThat(causes()).isEmpty();
    }

    @Test
    void oneEntityUnderTwoIdsIsSaidToBeThat() {
        diverge("{'v':[]}", "{'v':[{'id':7,'x':1,'y':2}]}", "{'v':[{'id':8,'x':1,'y':2}]}");
        assertThat(analysis().causes())
                .singleElement()
                .extracting(Cause::summary)
                .asString()
                .contains("different ids");
    }

    @Test
    void sparseStatesCountOnlyWhileTheFaultHasNotSpread() {

        String agreed = passes(0, 4, _ -> "'hash':1");
        peer("ann", agreed, pass(5, "'hash':1"), pass(9, "'hash':1,'state':{'v':[],'a':1,'b':1,'c':1}"));
        peer("bob", agreed, pass(5, "'hash':2"), pass(9, "'hash':2,'state':{'v':[{'id':1}],'a':1,'b':1,'c':1}"));
        assertThat(causes()).containsExactly("entity-mismatch");
        assertThat(evidence()).last().asString().startsWith("Frame 9 has the first states");

        peer("bob", agreed, pass(5, "'hash':2"), pass(9, "'hash':2,'state':{'v':[{'id':1}],'a':2,'b':2,'c':2}"));
        assertThat(causes()).isEmpty();
    }

    private void hashesDivergeAtFive(IntFunction<String> stateOfBob) {
        log("ann", header("'local':['view']"), passes(0, 30, _ -> "'hash':1,'state':{'x':1,'view':0}"));
        peer("bob", passes(0, 30, frame -> "'hash':" + (frame < 5 ? 1 : 2) + ",'state':" + stateOfBob.apply(frame)));
    }

    @Test
    void aLocalFieldThatBeginsToDifferWithTheHashIsAFalseAlarm() {
        hashesDivergeAtFive(frame -> "{'x':1,'view':" + (frame < 5 ? 0 : 1) + "}");
        assertThat(causes()).containsExactly("local-in-hash");
    }

    @Test
    void oneHashedFieldOfALocalObjectIsAFalseAlarm() {
        log("ann", header("'local':['view']"), passes(0, 9, _ -> "'hash':1,'state':{'view':{'pan':0,'zoom':1}}"));
        peer(
                "bob",
                passes(
                        0,
                        9,
                        frame -> "'hash':" + (1 + frame / 5) + ",'state':{'view':{'pan':7,'zoom':" + (1 + frame / 5)
                                + "}}"));
        assertThat(causes()).containsExactly("local-in-hash");
        assertThat(analysis().verdict().detail()).contains("view.zoom");
    }

    @Test
    void aLocalFieldIsNoFalseAlarmIfSharedStateDivergesLater() {
        hashesDivergeAtFive(frame -> "{'x':" + (frame < 20 ? 1 : 2) + ",'view':" + (frame < 5 ? 0 : 1) + "}");
        assertThat(causes()).containsExactly("unlogged-state");
    }

    @Test
    void aLocalFieldThatDiffersAllAlongLeavesBothCausesOpen() {
        hashesDivergeAtFive(_ -> "{'x':1,'view':1}");
        assertThat(causes()).containsExactly("unlogged-state", "local-in-hash");
    }

    @Test
    void theOrderOfKeysAndTheTypeOfANumberCountWhenOnlyTheHashesDiffer() {
        hashesDivergeAtFive(frame -> frame < 5 ? "{'x':1,'view':0}" : "{'view':0,'x':1.0}");
        assertThat(causes()).containsExactly("order", "unlogged-state");
        assertThat(findings()).containsExactly("integer-float");
    }

    @Test
    void hashesAloneLeaveTheseRulesNotChecked() {
        peer("ann", pass(0, "'hash':1"), pass(1, "'hash':1"));
        peer("bob", pass(0, "'hash':1"), pass(1, "'hash':2"));
        assertThat(causes()).isEmpty();
        assertThat(analysis().notChecked())
                .filteredOn(rule -> rule.reason().contains("Log `state`"))
                .extracting(SkippedDiagnosisRule::id)
                .contains("order", "entity-mismatch", "float-drift", "rng-drift", "local-in-hash", "unlogged-state");
    }
}
