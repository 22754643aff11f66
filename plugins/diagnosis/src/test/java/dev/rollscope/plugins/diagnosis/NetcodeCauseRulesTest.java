package dev.rollscope.plugins.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** The faults of the netcode, in logs that hold less than {@link PlantedFaultDiagnosisTest}'s. */
class NetcodeCauseRulesTest extends DiagnosisTestBase {
    private static final String PLAY = "'inputs':{'0':1,'1':2},";

    private static String ran(int input, int x) {
        return "'inputs':{'0':0,'1':" + input + "},'state':{'x':" + x + "}";
    }

    @Test
    void inputsThatAreAppliedLateAreAnOffsetBeforeAMismatch() {
        IntUnaryOperator keys = frame -> frame < 10 ? 0 : frame * frame / 50;
        peer("ann", passes(0, 60, frame -> ran(keys.applyAsInt(frame), frame * 100 + keys.applyAsInt(frame))));
        peer("bob", passes(0, 60, frame -> ran(keys.applyAsInt(frame - 1), frame * 100 + keys.applyAsInt(frame - 1))));
        assertThat(causes()).containsExactly("frame-offset", "input-mismatch");
    }

    @Test
    void startingAFrameEarlyProvesNoDifferentStartState() {
        peer("ann", passes(0, 20, frame -> "'hash':" + frame + ",'state':{'x':" + frame + "}"));
        peer("bob", passes(0, 20, frame -> "'hash':" + (frame + 1) + ",'state':{'x':" + (frame + 1) + "}"));
        assertThat(causes()).containsExactly("frame-offset", "start-state");
    }

    @Test
    void aFrameNumberInTheStateProvesNoDifferentStartState() {
        IntFunction<String> keys = tick -> "'inputs':{'0':" + tick / 10 + "},'hash':" + tick + ",'state':{'x':" + tick;
        peer("ann", passes(0, 80, frame -> keys.apply(frame) + ",'frame':" + frame + "}"));
        peer("bob", passes(0, 80, frame -> keys.apply(frame + 1) + ",'frame':" + frame + "}"));
        assertThat(causes()).containsExactly("frame-offset", "start-state");
    }

    @Test
    void aFrameNumberInTheStateNeedNotShiftWithTheRest() {
        IntFunction<String> moving = at -> ",'a':" + at + ",'b':" + -at + ",'c':" + 2 * at + ",'d':" + 3 * at + "}";
        peer("ann", passes(0, 40, frame -> "'state':{'tick':" + frame + moving.apply(frame)));
        peer("bob", passes(0, 40, frame -> "'state':{'tick':" + frame + moving.apply(frame < 10 ? frame : frame + 1)));

        assertThat(causes()).containsExactly("frame-offset");
    }

    @Test
    void inputsThatAreHeldShowTheirShiftOnlyLater() {
        IntUnaryOperator keys = frame -> Math.max(0, frame / 5 - 5);
        peer("ann", passes(0, 70, frame -> ran(keys.applyAsInt(frame), frame * 100)));
        peer("bob", passes(0, 70, frame -> ran(keys.applyAsInt(frame + 1), frame * 100 + (frame < 10 ? 0 : 1))));

        assertThat(causes()).containsExactly("frame-offset");
    }

    @Test
    void aLateInputIsNoProvenMismatchWhereTheLogsEndTooSoonToTell() {
        peer("ann", passes(0, 12, frame -> ran(frame < 8 ? 0 : 1, frame < 8 ? 0 : 1)));
        peer("bob", passes(0, 12, frame -> ran(frame < 9 ? 0 : 1, frame < 8 ? 0 : 2)));
        assertThat(causes()).containsExactly("input-mismatch");

        peer("ann", passes(0, 30, frame -> ran(frame < 8 ? 0 : 1 + frame / 20, frame < 8 ? 0 : 1)));
        peer("bob", passes(0, 30, frame -> ran(frame < 9 ? 0 : 1 + frame / 20, frame < 8 ? 0 : 2)));
        assertThat(causes()).containsExactly("input-mismatch!");
    }

    @Test
    void aRepeatedUnconfirmedInputIsLikelyAnUnmarkedPrediction() {
        peer("ann", passes(0, 19, frame -> "'confirmed':" + frame + "," + ran(frame == 4 ? 1 : 0, frame < 4 ? 0 : 1)));
        peer("bob", passes(0, 19, frame -> "'confirmed':" + (frame - 1) + "," + ran(0, 0)));
        assertThat(causes()).containsExactly("missed-rollback", "input-mismatch");

        peer("bob", passes(0, 19, frame -> "'confirmed':" + (frame - 1) + "," + ran(frame == 4 ? 9 : 0, 0)));
        assertThat(causes()).containsExactly("input-mismatch", "missed-rollback");
    }

    @Test
    void anInputJustBeforeTheDifferenceIsOnlySuspected() {
        peer("ann", passes(0, 9, _ -> ran(0, 0)));
        peer("bob", passes(0, 9, frame -> ran(frame == 4 ? 1 : 0, frame < 5 ? 0 : 1)));
        assertThat(causes()).containsExactly("input-mismatch");
    }

    @Test
    void inputsAloneProveAMismatch() {
        peer("ann", passes(0, 9, _ -> "'inputs':{'0':0}"));
        peer("bob", passes(0, 9, frame -> "'inputs':{'0':" + (frame == 4 ? 1 : 0) + "}"));
        assertThat(causes()).containsExactly("input-mismatch!");
    }

    @Test
    void anUncorrectedPredictionMayEqualWhatThePeerWasSent() {
        peer("ann", passes(0, 19, frame -> "'confirmed':" + frame + "," + ran(frame == 4 ? 1 : 0, frame < 4 ? 0 : 1)));
        String guessing = passes(0, 19, frame -> "'confirmed':" + (frame - 1) + ",'predicted':[1]," + ran(0, 0));
        peer("bob", guessing);
        assertThat(causes()).containsExactly("missed-rollback", "input-mismatch");

        peer("bob", pass(4, "'type':'input','player':1,'value':0"), guessing);
        assertThat(causes()).containsExactly("input-mismatch!");
    }

    @Test
    void aLoneSyncTestShowsABadRestore() {
        String first = passes(0, 1, frame -> PLAY + "'state':{'x':" + frame + "}");
        peer("ann", first, pass(1, PLAY + "'state':{'x':6}"));
        assertThat(causes()).containsExactly("bad-restore");

        peer("ann", first, pass(0, "'type':'restore','state':{'x':5}"), pass(1, PLAY + "'state':{'x':6}"));
        assertThat(causes()).containsExactly("bad-restore!");
    }

    @Test
    void anUnsavedUnloggedVariableIsSuspectedFromAResimulation() {
        IntFunction<String> sound = frame -> PLAY + "'confirmed':" + frame + ",'state':{'x':" + frame + "}";
        peer("ann", passes(0, 4, sound));
        peer(
                "bob",
                passes(0, 4, sound),
                pass(2, "'type':'restore','state':{'x':2}"),
                pass(3, sound.apply(3)),
                pass(4, PLAY + "'confirmed':4,'state':{'x':-9}"));
        assertThat(causes()).containsExactly("bad-restore");
    }

    @Test
    void aJoinerThatLoadedTheRightStateIsSuspectedOnlySoonAfter() {
        peer("ann", passes(0, 99, _ -> "'state':{'x':0}"));
        String join = pass(19, "'type':'restore','source':'server','state':{'x':0}");
        peer("bob", join, passes(20, 99, frame -> "'state':{'x':" + (frame < 24 ? 0 : 1) + "}"));
        assertThat(causes()).containsExactly("join-state");

        peer("bob", join, passes(20, 99, frame -> "'state':{'x':" + (frame < 90 ? 0 : 1) + "}"));
        assertThat(causes()).isEmpty();
    }
}
