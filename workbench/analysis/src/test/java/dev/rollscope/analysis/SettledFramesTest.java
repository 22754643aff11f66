package dev.rollscope.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that was settled is replaced in silence, and no prediction is taken as settled. */
class SettledFramesTest extends LogTestBase {
    private static final String BOTH = "'inputs':{'1':0,'2':0},";

    private static String each(int first, int last, IntFunction<String> records) {
        return IntStream.rangeClosed(first, last).mapToObj(records).collect(Collectors.joining("\n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"'confirmed':#,", BOTH + "'predicted':[],", BOTH})
    void aResyncThatIsLoggedAsARollbackHidesNothing(String fields) {
        String right = fields + "'hash':#";
        logs.add("ann", passes(0, 19, right))
                .add(
                        "bob",
                        passes(0, 3, right),
                        passes(4, 9, fields + "'hash':-#"),
                        record("restore", 2, "'hash':77"),
                        passes(3, 19, right));
        assertThat(report().frame()).isEqualTo(4);
    }

    @Test
    void norDoesOneThatTheLogEndsIn() {
        logs.add("ann", passes(0, 9, "'confirmed':#,'hash':#"))
                .add(
                        "bob",
                        passes(0, 7, "'confirmed':#,'hash':#"),
                        passes(8, 9, "'confirmed':#,'hash':-#"),
                        record("restore", 6, ""));
        assertThat(report().frame()).isEqualTo(8);
        assertThat(analysis().verdict().detail()).contains("bob later undid frames 7 to 9");
    }

    @Test
    void peersThatGoBackTogetherAreComparedRunWithRun() {
        String again = record("restore", 4, "") + "\n" + passes(5, 30, "'confirmed':#,'hash':7#");
        logs.add("ann", passes(0, 20, "'confirmed':#,'hash':#"), again)
                .add("bob", passes(0, 18, "'confirmed':#,'hash':#"), again);
        assertThat(verdict()).isEqualTo(VerdictFacts.IN_SYNC);
    }

    @Test
    void aLogThatCallsEveryPredictionConfirmedIsNoDesync() {
        String rollingBack = each(
                0,
                9,
                round -> passes(5 * round, 5 * round + 2, "'confirmed':#,'hash':-1#") + "\n"
                        + passes(5 * round, 5 * round + 4, "'confirmed':#,'hash':#"));
        logs.add("ann", passes(0, 49, "'confirmed':#,'hash':#")).add("bob", rollingBack);
        assertThat(analysis().verdict().headline()).startsWith("Inconclusive. bob often runs settled frames again");
    }

    @ParameterizedTest
    @CsvSource({"100, 1", "100, 5", "50, 0", "12, 1"})
    void aRematchIsAMatchOfItsOwn(int length, int restart) {
        logs.add("ann", passes(0, length, "'hash':#"), passes(restart, 200, "'hash':7#"))
                .add(
                        "bob",
                        passes(0, 4, "'hash':#"),
                        passes(5, length - 2, "'hash':-#"),
                        passes(restart, 200, "'hash':7#"));
        assertThat(logs.analyse())
                .map(VerdictFacts::of)
                .map(VerdictFacts::frame)
                .containsExactly(5L, null);
    }

    @Test
    void aRollbackForTheFirstInputsIsNoRematch() {
        String real = "'inputs':{'1':0,'2':1},'predicted':[],'hash':#";
        logs.add("ann", passes(0, 20, BOTH + "'predicted':[2],'hash':-1#"), passes(0, 40, real))
                .add("bob", passes(0, 40, real));
        assertThat(logs.analyse())
                .map(VerdictFacts::of)
                .map(VerdictFacts::verdict)
                .containsExactly(VerdictFacts.IN_SYNC);
    }

    @ParameterizedTest
    @CsvSource({"250, 255, 0", "65530, 65535, 0", "32760, 32767, -32768", "4294967290, 4294967295, 0"})
    void aWrappedCounterCountsOn(long first, long top, long bottom) {
        LongFunction<String> right = frame -> pass(frame > top ? frame - top - 1 + bottom : frame, "'hash':" + frame);
        BiFunction<Long, Long, String> run =
                (from, to) -> LongStream.rangeClosed(from, to).mapToObj(right).collect(Collectors.joining("\n"));
        logs.add("ann", run.apply(first, top), pass(bottom, "'hash':1"), run.apply(top - 1, top + 20))
                .add("bob", run.apply(first, top + 9), pass(bottom + 9, "'hash':1"))
                .add("late", run.apply(top + 3, top + 20));
        assertThat(report().frame()).isEqualTo(top + 10);
        assertThat(report().odd()).containsExactly("bob");
    }

    @Test
    void recordsOfOneEntityEachAreOneFrame() {
        IntFunction<String> first = frame -> pass(frame, "'state':{'netId':1,'hp':" + frame + "}");
        IntFunction<String> second = frame -> pass(frame, "'state':{'netId':2,'hp':5}");
        logs.add("ann", each(0, 5, frame -> first.apply(frame) + "\n" + second.apply(frame)))
                .add(
                        "bob",
                        each(
                                0,
                                5,
                                frame -> second.apply(frame) + "\n"
                                        + first.apply(frame).replace("'hp':3", "'hp':9")));
        assertThat(differences()).containsExactly("VALUE entities[netId=1].hp");
        assertThat(report().frame()).isEqualTo(3);
        assertThat(analysis().match().peers().getFirst().rollbacks().all()).isEmpty();
    }

    @Test
    void aHashIsKeptBesideALaterRecordOfItsFrame() {
        logs.add("ann", each(0, 5, frame -> pass(frame, "'hash':" + frame) + "\n" + pass(frame, "'state':{'x':1}")))
                .add(
                        "bob",
                        each(
                                0,
                                5,
                                frame -> pass(frame, "'hash':" + frame % 3) + "\n" + pass(frame, "'state':{'x':1}")));
        assertThat(report().frame()).isEqualTo(3);
    }

    @Test
    void severalHashesForEachFrameAreAmbiguous() {
        logs.add("ann", each(0, 9, frame -> pass(frame, "'hash':77") + "\n" + pass(frame, "'hash':" + frame)))
                .add("bob", each(0, 9, frame -> pass(frame, "'hash':88") + "\n" + pass(frame, "'hash':" + frame)));
        assertThat(analysis().verdict().headline()).contains("several results for most frames");
    }

    @Test
    void eachPlayersOwnInputsSettleTheOthersPredictions() {
        logs.add("ann", passes(0, 9, BOTH + "'predicted':[2],'hash':#"))
                .add(
                        "bob",
                        passes(0, 6, BOTH + "'predicted':[1],'hash':#"),
                        passes(7, 9, BOTH + "'predicted':[1],'hash':-#"));
        assertThat(report().frame()).isEqualTo(7);
    }

    @Test
    void andShowWhichOfTheLastFramesArePredictions() {
        String pressed = "'inputs':{'1':0,'2':1},'hash':-#";
        logs.add("ann", passes(0, 5, BOTH + "'hash':#"), passes(5, 29, BOTH + "'hash':#"))
                .add("bob", passes(0, 19, BOTH + "'hash':#"), passes(20, 29, pressed));
        assertThat(analysis().verdict().headline()).startsWith("Inconclusive").contains("frame 20");
    }

    @Test
    void whereNobodyRollsBackAWrongInputIsNoPrediction() {
        logs.add("ann", passes(0, 21, BOTH + "'hash':#"))
                .add("bob", passes(0, 19, BOTH + "'hash':#"), passes(20, 21, "'inputs':{'1':0,'2':1},'hash':-#"));
        assertThat(report().frame()).isEqualTo(20);
    }

    @Test
    void rollbacksThatAreNotLoggedAreNoDesync() {
        String real = "'confirmed':#,'inputs':{'1':0,'2':1},'predicted':[],'hash':#";
        logs.add(
                        "ann",
                        passes(0, 2, real),
                        pass(3, "'confirmed':2," + BOTH + "'predicted':[2],'hash':0"),
                        passes(4, 19, real))
                .add("bob", passes(0, 19, real));
        assertThat(verdict()).isEqualTo(VerdictFacts.INCONCLUSIVE);
        assertThat(analysis().problems()).singleElement().asString().contains("ann.jsonl", "shows no rollback");
    }

    @Test
    void aLoneDeepReturnInALogThatIsSilentOnPredictionsMayBeAResync() {
        logs.add("ann", passes(0, 99, "'hash':#"))
                .add("bob", passes(0, 49, "'hash':#"), passes(50, 70, "'hash':-#"), passes(45, 99, "'hash':#"));
        assertThat(analysis().verdict().headline()).startsWith("Inconclusive. bob differed in frames 45 to 70");
    }
}
