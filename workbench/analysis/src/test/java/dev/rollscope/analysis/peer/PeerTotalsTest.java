package dev.rollscope.analysis.peer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rollscope.analysis.LogTestBase;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.performance.MatchPerformanceSamples;
import dev.rollscope.analysis.performance.PeerStatistics;
import dev.rollscope.analysis.performance.PeerTotals;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.analysis.prediction.InputPredictionOutcome;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.analysis.prediction.SnapshotAndInputRings;
import dev.rollscope.analysis.trace.PeerTimelineData;
import dev.rollscope.model.FrameRange;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PeerTotalsTest extends LogTestBase {
    private static final String[] MISS = {
        header("'ringSize':4"),
        pass(0, "'t':0,'confirmed':0,'inputs':{'1':{'x':0,'fire':0}}"),
        passes(1, 2, "'t':#0,'confirmed':0,'inputs':{'1':{'x':0,'fire':0}},'predicted':[1]"),
        record("input", 1, "'t':25,'player':1,'value':{'x':0,'fire':1}"),
        pass(1, "'t':30,'confirmed':1,'inputs':{'1':{'x':0,'fire':1}}"),
        pass(2, "'t':31,'confirmed':1,'inputs':{'1':{'x':0,'fire':1}},'predicted':[1]")
    };

    private PeerStatistics statistics(String... lines) {
        logs.add("ann", lines);
        return MatchPerformanceSamples.of(analysis().match())
                .statistics(FrameRange.ALL)
                .peers()
                .getFirst();
    }

    @Test
    void totalsFollowTheirDefinitions() {
        assertThat(statistics(MISS).totals())
                .extracting(
                        PeerTotals::frames,
                        PeerTotals::passes,
                        PeerTotals::resimulated,
                        PeerTotals::rollbacks,
                        PeerTotals::misses)
                .containsExactly(new FrameRange(0, 2), 5, 2L, 1, Map.of("1", new PeerTotals.Misses(1, 2)));
    }

    @Test
    void runningTheSameFrameAgainIsARollbackOfDepthOne() {
        PeerStatistics stats = statistics(pass(-1, "'us':30"), pass(-1, "'us':10"));
        assertThat(stats.value(PerformanceFigure.MAX_DEPTH).orNaN()).isOne();
        assertThat(stats.totals().cost()).isEqualTo(new Percentiles(2, 10, 10, 30, 30, 30));
    }

    @Test
    void aNegativeCostIsLeftOutOfTheTotalsAsOfTheFigures() {
        assertThat(statistics(pass(0, "'us':30"), pass(1, "'us':-10")).totals().cost())
                .isEqualTo(new Percentiles(1, 30, 30, 30, 30, 30));
    }

    @Test
    void whatTheLogCannotGiveIsNull() {
        assertThat(statistics(pass(0, "'hash':1")).totals())
                .extracting(PeerTotals::misses, PeerTotals::cost, PeerTotals::sent, PeerTotals::durationMs)
                .containsOnlyNulls();
    }

    @Test
    void aMissHasItsLatenessItsCostAndItsFields() {
        PeerPredictions predictions = new PeerPredictions(peer(MISS));
        InputPredictionOutcome miss = predictions.at(1, "1").orElseThrow();
        assertThat(miss)
                .extracting(
                        InputPredictionOutcome::result,
                        InputPredictionOutcome::lateMs,
                        InputPredictionOutcome::lateFrames)
                .containsExactly(InputPredictionOutcome.Result.WRONG, 15.0, OptionalLong.of(2));
        assertThat(miss.correction()).contains(new Rollback(3, 2, new FrameRange(1, 2)));
        assertThat(predictions.players().getFirst().missesByField()).isEqualTo(Map.of("fire", 1));
        assertThat(predictions.at(0, "1").orElseThrow().result()).isEqualTo(InputPredictionOutcome.Result.IN_TIME);
        assertThat(predictions.at(2, "1").orElseThrow().result()).isEqualTo(InputPredictionOutcome.Result.UNKNOWN);
    }

    @Test
    void theRingsShowARollbackUnderWay() {
        SnapshotAndInputRings rings = new PeerTimelineData(peer(MISS)).ringsAt(3);
        assertThat(rings.snapshots())
                .extracting(SnapshotAndInputRings.Snapshot::use, SnapshotAndInputRings.Snapshot::loaded)
                .containsExactly(
                        tuple(SnapshotAndInputRings.Use.CONFIRMED, true),
                        tuple(SnapshotAndInputRings.Use.RUNNING, false),
                        tuple(SnapshotAndInputRings.Use.TO_RESIMULATE, false),
                        tuple(SnapshotAndInputRings.Use.FREE, false));
        assertThat(rings.headroom()).hasValue(1);
    }

    @Test
    void theInputRingShowsWhichPredictionWasWrong() {
        assertThat(new PeerTimelineData(peer(MISS)).ringsAt(2).inputs())
                .flatMap(SnapshotAndInputRings.InputSlot::byPlayer)
                .containsExactly(
                        SnapshotAndInputRings.Input.ARRIVED,
                        SnapshotAndInputRings.Input.WRONG,
                        SnapshotAndInputRings.Input.PREDICTED,
                        SnapshotAndInputRings.Input.EMPTY);
    }

    @Test
    void tracksGiveDepthAndLeadByFrame() {
        PeerTimelineData tracks = new PeerTimelineData(peer(MISS));
        assertThat(LongStream.range(0, 3)
                        .mapToObj(frame -> tracks.depth().at(frame) + "/"
                                + tracks.framesAhead().at(frame)))
                .containsExactly("0.0/0.0", "2.0/1.0", "2.0/2.0");
        assertThat(tracks.rollbacksTouching(new FrameRange(2, 9))).hasSize(1);
    }
}
