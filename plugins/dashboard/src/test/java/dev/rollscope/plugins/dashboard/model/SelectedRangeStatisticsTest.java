package dev.rollscope.plugins.dashboard.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rollscope.analysis.performance.PerformanceBudget;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.analysis.performance.sampling.PerformanceSampleKind;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.dashboard.TestMatchLogs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SelectedRangeStatisticsTest {
    private MatchPerformanceSeries series;

    /** Bob rolls back once and far. Cho rolls back often and a little, and her frames cost twice as much. */
    @BeforeEach
    void readMatch(@TempDir Path scratch) throws Exception {
        series = TestMatchLogs.read(
                scratch,
                TestMatchLogs.log("bob", "1", 1_000, frame -> frame == 50 ? 16 : 0),
                TestMatchLogs.log("cho", "1", 2_000, frame -> frame % 10 == 5 ? 2 : 0));
    }

    private SelectedRangeStatistics select(String peer) {
        return SelectedRangeStatistics.of(series, peer, Optional.empty());
    }

    @Test
    void everyFigureOnATileIsOfThePeerThatItNames() {
        PerformanceTileModel tile = select("").tile(PerformanceTileKind.ROLLBACKS);

        assertThat(tile.peer().peer()).isEqualTo("cho");
        assertThat(tile.value()).isEqualTo(new PerformanceFigureValue.Known(2));
        assertThat(tile.detail()).contains("2").doesNotContain("16");
        assertThat(tile.tooltip()).contains("bob 16", "cho 2");
        assertThat(tile.budgetResult()).isEmpty();
    }

    @Test
    void aTileNamesAnotherPeerThatBreaksTheBudget() {
        PerformanceBudget budget =
                new PerformanceBudget(Map.of(PerformanceFigure.MAX_DEPTH, 8.0, PerformanceFigure.LOSS, 0.02));
        SelectedRangeStatistics all = select("").under(budget);

        assertThat(all.tile(PerformanceTileKind.ROLLBACKS).budgetResult()).contains(PerformanceBudget.Result.OVER);
        assertThat(all.tile(PerformanceTileKind.ROLLBACKS).budgetStatus()).contains("bob", "8");
        assertThat(all.tile(PerformanceTileKind.LOSS).budgetResult()).contains(PerformanceBudget.Result.UNKNOWN);
        assertThat(select("cho")
                        .under(budget)
                        .tile(PerformanceTileKind.ROLLBACKS)
                        .budgetResult())
                .contains(PerformanceBudget.Result.WITHIN);
    }

    @Test
    void aRangeLimitsTheFiguresToItsFrames() {
        SelectedRangeStatistics second = SelectedRangeStatistics.of(series, "bob", Optional.of(new FrameRange(40, 59)));

        // Twenty first passes, and sixteen resimulations of the same cost.
        assertThat(second.tile(PerformanceTileKind.RESIMULATION_COST).value().orNaN())
                .isCloseTo(16.0 / 36, within(1e-6));
        assertThat(second.sparklines().get(PerformanceTileKind.FRAME_COST)).hasSize(20);
    }

    @Test
    void aPeerThatIsNotInTheMatchSelectsAll() {
        assertThat(select("dee").peers()).containsExactly(0, 1);
        assertThat(select("cho").peers()).containsExactly(1);
    }

    @Test
    void aFigureThatANativeLogLacksKeepsItsTile() {
        PerformanceTileModel tile = select("").tile(PerformanceTileKind.ROUND_TRIP);

        assertThat(tile.value()).isInstanceOf(PerformanceFigureValue.Missing.class);
        assertThat(tile.whyUnavailable()).isEmpty();
    }

    @Test
    void theTableLeavesUnknownFiguresEmpty() {
        assertThat(select("").table())
                .contains(
                        List.of("figure", "bob", "cho"), List.of("maxDepth", "16", "2"), List.of("packetLoss", "", ""));
    }

    @Test
    void theMostExpensiveFrameWinsAPixel() {
        assertThat(series.peak(PerformanceSampleKind.FRAME_COST, List.of(0, 1), 0, 99))
                .contains(new MatchPerformanceSeries.Peak(0, 50, 17_000));
        assertThat(series.peak(PerformanceSampleKind.FRAME_COST, List.of(1), 10, 99))
                .contains(new MatchPerformanceSeries.Peak(1, 15, 6_000));
        assertThat(series.peak(PerformanceSampleKind.FRAME_COST, List.of(0, 1), 100, 200))
                .isEmpty();
    }
}
