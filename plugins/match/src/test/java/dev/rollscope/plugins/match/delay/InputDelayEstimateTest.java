package dev.rollscope.plugins.match.delay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.match.MatchLogFixture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InputDelayEstimateTest {
    @RegisterExtension
    final MatchLogFixture logs = new MatchLogFixture();

    private static String passes(int first, int last) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(frame -> "{'frame':" + frame + "}")
                .collect(Collectors.joining("\n"));
    }

    private static String input(int frame, int player, int value) {
        return "{'type':'input','frame':" + frame + ",'player':" + player + ",'value':" + value + "}";
    }

    private InputDelayEstimate estimate(FrameRange frames, String... lines) throws Exception {
        Peer peer = logs.open(lines).peers().getFirst();
        return InputDelayEstimate.of(peer, new PeerPredictions(peer), frames);
    }

    @Test
    void eachFrameOfDelayTakesAFrameOffEveryLateChange() throws Exception {
        String[] log = {
            MatchLogFixture.HEADER,
            input(0, 1, 0),
            passes(0, 3),
            // Two changes in one batch cost one rollback, 3 deep. A repeat and a player's own change cost none.
            input(1, 1, 5),
            input(2, 1, 6),
            input(1, 1, 5),
            input(4, 0, 1),
            input(5, 0, 2),
            passes(1, 4),
            input(3, 1, 6),
            input(4, 1, 7),
            passes(4, 4),
            // Just in time at this delay, and late at one less.
            input(5, 1, 8),
            passes(5, 6)
        };

        InputDelayEstimate estimate = estimate(FrameRange.ALL, log);

        assertThat(estimate.fromArrivals()).isTrue();
        assertThat(estimate.recordedRollbacks()).isEqualTo(2);
        assertThat(estimate.rows())
                .containsExactly(
                        new InputDelayEstimate.Row(-1, 3, 4 + 2 + 1, 4),
                        new InputDelayEstimate.Row(0, 2, 3 + 1, 3),
                        new InputDelayEstimate.Row(1, 1, 2, 2),
                        new InputDelayEstimate.Row(2, 1, 1, 1),
                        new InputDelayEstimate.Row(3, 0, 0, 0));
        assertThat(estimate(new FrameRange(4, 6), log).at(0)).contains(new InputDelayEstimate.Row(0, 1, 1, 1));
    }

    @Test
    void withoutArrivalsTheRollbacksAreUsedAndSayNothingOfLessDelay() throws Exception {
        InputDelayEstimate estimate =
                estimate(FrameRange.ALL, MatchLogFixture.HEADER, passes(0, 3), passes(2, 5), passes(5, 6));

        assertThat(estimate.fromArrivals()).isFalse();
        assertThat(estimate.rows())
                .extracting(InputDelayEstimate.Row::rollbacks)
                .containsExactly(2, 1, 0);
    }

    @Test
    void rollbacksThatNoLateInputExplainsCountAtEveryDelay() throws Exception {
        InputDelayEstimate estimate = estimate(
                FrameRange.ALL,
                MatchLogFixture.HEADER,
                input(0, 1, 0),
                passes(0, 3),
                passes(2, 4),
                passes(3, 5),
                input(5, 1, 1),
                passes(5, 6));

        assertThat(estimate.unexplained()).isEqualTo(2);
        assertThat(estimate.rows())
                .extracting(InputDelayEstimate.Row::rollbacks)
                .containsExactly(3, 3, 2, 2);
    }

    @Test
    void aLateInputExplainsItsRollbackThoughItRepeatsTheLast() throws Exception {
        InputDelayEstimate estimate = estimate(
                FrameRange.ALL, MatchLogFixture.HEADER, input(0, 1, 5), passes(0, 1), input(1, 1, 5), passes(1, 2));

        assertThat(estimate.unexplained()).isZero();
        assertThat(estimate.rows())
                .extracting(InputDelayEstimate.Row::rollbacks)
                .containsExactly(1, 1, 0, 0);
    }

    @Test
    void noDelayAvoidsTheRollbacksOfASyncTest() throws Exception {
        String pass = "{'frame':0,'inputs':{'0':1}}";

        assertThat(estimate(FrameRange.ALL, MatchLogFixture.HEADER, pass, pass).rows())
                .extracting(InputDelayEstimate.Row::rollbacks)
                .containsOnly(1);
    }
}
