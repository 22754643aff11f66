package dev.rollscope.plugins.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.model.value.AttributePath;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs that look like a cause and are not, or do not prove it. */
class MisleadingEvidenceTest extends DiagnosisTestBase {
    private static String played(int frame, int input, Object x) {
        return "'confirmed':" + frame + ",'inputs':{'0':0,'1':" + input + "},'predicted':[],'hash':'h" + x
                + "','state':{'x':" + x + "}";
    }

    private static String guessed(int frame, int input, Object x) {
        return played(frame - 1, input, x).replace("[]", "[1]");
    }

    private static String arrival(int frame, int input) {
        return pass(frame, "'type':'input','player':1,'value':" + input);
    }

    @Test
    void aPredictedPassIsNotCompared() {
        peer("ann", passes(0, 4, frame -> played(frame, 0, frame + 0.5)));
        peer("bob", passes(0, 3, frame -> played(frame, 0, frame + 0.5)), pass(4, guessed(4, 1, "4.500000000000001")));
        assertThat(analysis().verdict()).isInstanceOf(Verdict.InSync.class);
        assertThat(analysis().causes()).isEmpty();
    }

    @Test
    void aSupersededPassGivesNoCauseToALaterBug() {
        peer("ann", passes(0, 9, frame -> played(frame, 0, frame)));
        peer(
                "bob",
                passes(0, 3, frame -> played(frame, 0, frame)),
                pass(4, guessed(4, 1, 77)),
                arrival(4, 0),
                passes(4, 9, frame -> played(frame, 0, frame < 5 ? frame : -frame)));
        assertThat(causes()).isEmpty();
    }

    @Test
    void aFrameConfirmedBeforeItsResimulationIsJudgedByTheResimulation() {
        peer("ann", passes(0, 9, frame -> played(frame, 0, frame)));
        String early = String.join(
                "\n",
                passes(0, 3, frame -> played(frame, 0, frame)),
                pass(4, guessed(4, 1, 77)),
                arrival(4, 0),
                pass(5, played(5, 0, 78)));
        peer("bob", early, passes(4, 9, frame -> played(frame, 0, frame)));
        assertThat(analysis().verdict()).isInstanceOf(Verdict.InSync.class);

        peer("bob", early);
        assertThat(analysis().verdict()).isInstanceOf(Verdict.Inconclusive.class);

        peer("bob", early, passes(6, 9, frame -> played(frame, 0, 73 + frame)));
        assertThat(causes()).containsExactly("missed-rollback!");
    }

    @Test
    void framesThatRestartWithTheNextMapAreNoRollback() {
        String firstMap = passes(0, 80, frame -> played(frame, 0, frame));
        peer("ann", firstMap, passes(0, 9, frame -> played(frame, 0, 500 + frame)));
        peer("bob", firstMap, passes(0, 9, frame -> played(frame, 0, frame < 5 ? 500 + frame : -frame)));
        assertThat(causes()).isEmpty();
    }

    @Test
    void anIdReusedAfterARolledBackSpawnIsNoMismatch() {
        String before = passes(0, 3, frame -> played(frame, 0, "[]"));
        String arrow = pass(4, played(4, 0, "[]")) + "\n" + pass(5, "'confirmed':5,'state':{'x':[{'id':7,'arrow':2}]}");
        peer("ann", before, arrow, pass(6, "'confirmed':6,'state':{'x':[{'id':7,'arrow':3}]}"));
        peer(
                "bob",
                before,
                pass(4, "'confirmed':3,'inputs':{'0':0,'1':1},'predicted':[1],'state':{'x':[{'id':7,'bomb':1}]}"),
                arrow,
                pass(6, "'confirmed':6,'state':{'x':[{'id':7,'arrow':4}]}"));
        assertThat(causes()).isEmpty();
    }

    @Test
    void aLogThatPrintsFewerDigitsIsNeitherDriftNorAnotherStart() {
        peer("ann", pass(0, "'hash':1,'state':{'x':21.38820091344139,'y':0.30000000000000004}"));
        peer("bob", pass(0, "'hash':1,'state':{'x':21.3882009134414,'y':0.3}"));
        assertThat(analysis().verdict()).isInstanceOf(Verdict.InSync.class);
        assertThat(findings()).containsExactly("rounded-numbers");
    }

    @Test
    void aDifferenceInTheLastPrintedDigitIsNoFloatDrift() {
        diverge("{'x':21.301}", "{'x':21.388}", "{'x':21.389}");
        assertThat(causes()).isEmpty();
    }

    @Test
    void digitsThatWereNotPrintedAreNamedWhenOnlyTheHashesDiffer() {
        peer("ann", passes(0, 3, frame -> "'hash':1,'state':{'x':21.388}"));
        peer("bob", passes(0, 3, frame -> "'hash':" + (frame < 3 ? 1 : 2) + ",'state':{'x':21.388}"));
        assertThat(causes()).containsExactly("unlogged-state");
        assertThat(evidence()).last().asString().contains("more than 5 digits");
    }

    @Test
    void aSeedRoundedOnlyInTheLogIsNoCause() {
        peer("ann", pass(0, "'hash':1,'state':{'rng':1152921512570154259}"));
        peer("bob", pass(0, "'hash':1,'state':{'rng':1152921512570154200}"));
        assertThat(causes()).isEmpty();
        assertThat(findings()).containsExactly("rounded-numbers");
    }

    @Test
    void aSeedRoundedOnItsWayIntoTheGameIsAnotherStart() {
        log("ann", header("'meta':{'seed':1152921512570154259}"), pass(0, "'hash':1,'state':{'rng':5}"));
        log("bob", header("'meta':{'seed':1.1529215125701542e18}"), pass(0, "'hash':2,'state':{'rng':9}"));
        assertThat(causes()).containsExactly("start-state!");
        assertThat(evidence()).last().asString().contains("rounded to a double");
    }

    @Test
    void unrelatedMatchesWithoutIdsAreNoDesync() {
        Random random = new Random(1);
        for (String name : List.of("ann", "bob")) {
            log(
                    name,
                    passes(
                            0,
                            60,
                            frame -> "'inputs':{'0':" + (frame < 2 ? 0 : random.nextInt(4)) + ",'1':"
                                    + (frame < 2 ? 0 : random.nextInt(4)) + "},'state':{'x':"
                                    + (frame < 2 ? 0 : random.nextInt()) + "}"));
        }
        assertThat(analysis().verdict()).isInstanceOf(Verdict.Inconclusive.class);
        assertThat(findings()).containsExactly("unrelated-logs");
    }

    @Test
    void withNothingToShowThatTheyAreOneMatchAnotherStartIsNotProven() {
        log("ann", "{'type':'header','meta':{'build':7}}", pass(0, "'hash':1,'state':{'x':1}"));
        log("bob", "{'type':'header','meta':{'build':8}}", pass(0, "'hash':2,'state':{'x':2}"));
        assertThat(causes()).containsExactly("start-state");
    }

    @Test
    void aMajorityThatIsWrongIsBlamed() {
        peer("ann", passes(0, 4, frame -> played(frame, 0, frame)));
        for (String name : List.of("bob", "cho")) {
            peer(
                    name,
                    passes(0, 2, frame -> played(frame, 0, frame)),
                    pass(3, guessed(3, 1, 77)),
                    pass(2, "'type':'restore','state':{'x':50}"),
                    passes(3, 4, frame -> played(frame, 0, 48 + frame)));
        }
        assertThat(analysis().divergence().orElseThrow().odd()).containsExactly("ann");
        assertThat(causes()).containsExactly("bad-restore!");
        assertThat(analysis().causes().getFirst().evidence().getFirst())
                .isEqualTo(new Evidence(
                        "After restoring frame 2, bob read back x as 50, but it had saved 2.",
                        OptionalLong.of(3),
                        "bob",
                        OptionalInt.of(2),
                        AttributePath.parse("x")));
    }

    @Test
    void constantValuesFitAnyOffset() {
        peer("ann", passes(0, 40, frame -> played(frame, 0, frame < 10 ? 0 : 1)));
        peer("bob", passes(0, 40, frame -> played(frame, 0, frame < 12 ? 0 : 1)));
        assertThat(causes()).isEmpty();
    }

    @Test
    void aCounterBumpedOnceTooOftenIsOnlySuspectedWhileNoInputChanges() {
        peer("ann", passes(0, 60, frame -> played(frame, 0, frame)));
        peer("bob", passes(0, 60, frame -> played(frame, 0, frame < 10 ? frame : frame + 1)));
        assertThat(causes()).containsExactly("frame-offset");
    }

    @Test
    void thereIsNoOffsetWhereInputsChangeOnTheSameFrame() {
        peer("ann", passes(0, 60, frame -> played(frame, frame / 3, frame)));
        peer("bob", passes(0, 60, frame -> played(frame, frame / 3, frame < 10 ? frame : frame + 1)));
        assertThat(causes()).isEmpty();
    }

    @Test
    void thereIsNoOffsetWherePeersOnlyLogTheNextInputDifferently() {
        peer("ann", passes(0, 60, frame -> played(frame, frame < 50 ? 0 : 1, frame)));
        peer("bob", passes(0, 60, frame -> played(frame, frame < 50 ? 0 : 255, frame < 10 ? frame : frame + 2)));

        assertThat(causes()).isEmpty();
    }

    @Test
    void aFrameNumberInTheStateDoesNotMakeConstantValuesChange() {
        IntFunction<String> fields = x -> ",'a':" + x + ",'b':" + x + ",'c':" + x + ",'d':" + x + "}";
        peer("ann", passes(0, 40, frame -> "'state':{'tick':" + frame + fields.apply(frame < 10 ? 0 : 1)));
        peer("bob", passes(0, 40, frame -> "'state':{'tick':" + frame + fields.apply(frame < 10 ? 0 : 2)));

        assertThat(causes()).isEmpty();
    }

    @Test
    void anOldHarmlessInputDifferenceIsNotTheCause() {
        peer("ann", passes(0, 40, frame -> played(frame, 0, frame)));
        peer("bob", passes(0, 40, frame -> played(frame, frame == 5 ? 1 : 0, frame < 30 ? frame : -frame)));
        assertThat(causes()).isEmpty();
        assertThat(findings()).containsExactly("inputs-differ");
    }

    @Test
    void inputsThatDifferAllAlongAreNotTheCause() {
        peer("ann", passes(0, 60, frame -> played(frame, 0, frame)));
        peer("bob", passes(0, 60, frame -> played(frame, 1, frame < 50 ? frame : -frame)));
        assertThat(causes()).isEmpty();
    }

    @Test
    void anInputThatDiffersBetweenAgreeingPeersIsNotTheCause() {
        peer("ann", passes(0, 9, frame -> played(frame, frame == 5 ? 1 : 0, frame)));
        peer("bob", passes(0, 9, frame -> played(frame, 0, frame)));
        peer("cho", passes(0, 9, frame -> played(frame, 0, frame < 5 ? frame : -frame)));
        assertThat(causes()).isEmpty();
    }

    @Test
    void logsThatBeginLateDoNotShowTheStart() {
        peer("ann", passes(500, 509, frame -> played(frame, 0, frame)));
        peer("bob", passes(500, 509, frame -> played(frame, 0, -frame)));
        assertThat(causes()).isEmpty();
    }

    @Test
    void aLogicBugOnTheFirstFrameIsNoProvenStart() {
        log("ann", header("'meta':{'build':7}"), passes(0, 9, frame -> played(frame, frame / 2, frame * frame)));
        String bugged = passes(0, 9, frame -> played(frame, frame / 2, frame * frame + 50));
        log("bob", header("'meta':{'build':7}"), bugged);
        assertThat(causes()).containsExactly("start-state");
        assertThat(analysis().causes().getFirst().summary()).contains("a bug in the first frame");

        log("bob", header("'meta':{'build':8}"), bugged);
        assertThat(causes()).containsExactly("start-state!");
    }

    @Test
    void anotherFaultOnTheFirstFrameIsNoProvenStart() {
        peer("ann", pass(0, played(0, 0, 1.5)));
        peer("bob", pass(0, played(0, 0, "1.5000000000000002")));
        assertThat(causes()).containsExactly("float-drift", "start-state");

        peer("bob", pass(0, played(0, 1, 7)));
        assertThat(causes()).containsExactly("input-mismatch", "start-state");
    }

    @Test
    void aScratchFieldThatNoRestoreBringsBackIsNotBlamedForDrift() {
        IntFunction<String> state = frame -> "'state':{'scratch':1,'x':" + (frame + 0.5) + "}";
        peer("ann", passes(0, 6, state), pass(7, state.apply(7)));
        peer(
                "bob",
                passes(0, 3, state),
                pass(2, "'type':'restore','state':{'scratch':0,'x':2.5}"),
                passes(3, 6, state),
                pass(5, "'type':'restore','state':{'scratch':0,'x':5.5}"),
                pass(6, "'state':{'scratch':1,'x':6.500000000000001}"),
                pass(7, state.apply(7)));
        assertThat(causes()).containsExactly("float-drift");
    }

    @Test
    void aResyncAfterTheDesyncIsNoJoin() {
        peer("ann", passes(0, 9, frame -> played(frame, 0, frame)));
        peer(
                "bob",
                passes(0, 5, frame -> played(frame, 0, frame < 5 ? frame : -1)),
                pass(5, "'type':'restore','source':'server','state':{'x':5}"),
                passes(6, 9, frame -> played(frame, 0, frame)));
        assertThat(causes()).isEmpty();
        assertThat(findings()).containsExactly("healed");
    }

    @Test
    void aMatchThatHealsExactlyDoesNotProveAMissedRollback() {
        peer("ann", passes(0, 19, frame -> played(frame, 0, frame)));
        peer(
                "bob",
                passes(0, 1, frame -> played(frame, 0, frame)),
                passes(1, 3, frame -> played(frame, 0, frame)),
                pass(4, guessed(4, 1, 77)),
                arrival(4, 0),
                passes(5, 19, frame -> played(frame, 0, frame)));
        assertThat(causes()).containsExactly("missed-rollback");
        assertThat(evidence()).last().asString().contains("agree exactly from frame 5");
    }

    @ParameterizedTest
    @CsvSource({
        "1.0-win64, 1.0-linux, start-state",
        "Win64 1.0, macOS arm64 1.0, start-state",
        "1.0-win64, 1.1-linux, start-state!"
    })
    void aBuildLabelThatNamesItsPlatformProvesNothing(String ofAnn, String ofBob, String cause) {
        log(
                "ann",
                header("'meta':{'build':'" + ofAnn + "'}"),
                passes(0, 5, frame -> "'hash':" + frame + ",'state':{'x':" + frame + "}"));
        log(
                "bob",
                header("'meta':{'build':'" + ofBob + "'}"),
                passes(0, 5, frame -> "'hash':9" + frame + ",'state':{'x':9" + frame + "}"));
        assertThat(causes()).containsExactly(cause);
    }

    @Test
    void aValueThatNeverChangesOrSpreadsProvesNothing() {
        log("ann", header("'meta':{'build':'1.0'}"), passes(0, 5, frame -> "'hash':" + frame + ",'state':{'me':0}"));
        log("bob", header("'meta':{'build':'1.1'}"), passes(0, 5, frame -> "'hash':9" + frame + ",'state':{'me':1}"));
        assertThat(causes()).containsExactly("start-state");
    }
}
