package dev.rollscope.analysis.peer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.LogTestBase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettledPassSelectorTest extends LogTestBase {
    private static final String PREDICTED = "'inputs':{'1':5},'predicted':[1]";

    @Test
    void aLaterConfirmationSettlesEarlierFrames() {
        assertThat(settled(passes(0, 2, "'confirmed':-1"), pass(3, "'confirmed':1")))
                .containsExactly(0L, 1L);
    }

    @Test
    void aConfirmationDoesNotCarryOverToAResimulation() {
        assertThat(settled(passes(0, 2, "'confirmed':#"), passes(1, 2, "'confirmed':0")))
                .containsExactly(0L);
    }

    @Test
    void aRestoreSupersedesWhatFollowsItsFrame() {
        Peer peer = peer(passes(0, 3, "'confirmed':#"), record("restore", 1, ""));
        assertThat(list(peer.settledFrames())).containsExactly(0L, 1L);
        assertThat(peer.status(2)).isEqualTo(FrameSettledStatus.SUPERSEDED);
    }

    @Test
    void aPredictionHoldsBackLaterFramesUntilAnArrivalConfirmsIt() {
        assertThat(settled(
                        pass(0, PREDICTED),
                        pass(1, PREDICTED),
                        pass(2, "'predicted':[]"),
                        input(0, 1, 5),
                        input(1, 1, 6)))
                .containsExactly(0L);
    }

    @Test
    void runningARingPastAFrameSettlesIt() {
        assertThat(settled(header("'ringSize':3"), passes(0, 4, PREDICTED))).containsExactly(0L, 1L);
    }

    @Test
    void withoutARingSizeThatTakes64Frames() {
        assertThat(settled(passes(0, 64, PREDICTED))).containsExactly(0L);
    }

    @Test
    void aLogSilentOnPredictionLeavesItsDeepestRollbackOpen() {
        assertThat(settled(passes(0, 2, ""), passes(1, 4, ""))).containsExactly(0L, 1L, 2L);
    }

    @Test
    void nothingAfterAResyncConfirmsOrSupersedesWhatCameBefore() {
        Peer peer = peer(
                passes(0, 2, "'confirmed':1"), record("restore", 0, "'source':'server'"), pass(1, "'confirmed':9"));
        assertThat(list(peer.settledFrames())).containsExactly(0L, 1L);
        assertThat(peer.settledPass(1)).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {GAP, "{'frame':3,'ha"})
    void afterALossOnlyRunningAFrameAgainSettlesIt(String loss) {
        assertThat(settled(passes(0, 2, "'confirmed':0"), loss, passes(2, 3, "'confirmed':3")))
                .containsExactly(0L, 2L, 3L);
    }

    @Test
    void lostFramesMayHaveHeldAPredictionHoweverOftenLaterOnesAreRun() {
        assertThat(settled(pass(0, "'predicted':[]"), GAP, pass(3, PREDICTED), pass(3, "'predicted':[]")))
                .containsExactly(0L);
    }

    @Test
    void aSnapshotGoesToThePassThatItNames() {
        Peer peer = peer(pass(0, ""), pass(0, ""), record("snapshot", 0, "'pass':1,'state':{}"));
        assertThat(peer.state(0)).isNotNull();
        assertThat(peer.state(1)).isNull();
    }

    @Test
    void aPassNumberMeansNothingWhereAGapMayHaveTakenAPass() {
        Peer peer = peer(
                pass(0, "'confirmed':0"), GAP, pass(1, "'confirmed':1"), record("snapshot", 1, "'pass':1,'state':{}"));
        assertThat(peer.state(1)).isNull();
        assertThat(peer.orphanedStates()).isOne();
    }

    private List<Long> settled(String... lines) {
        return list(peer(lines).settledFrames());
    }
}
