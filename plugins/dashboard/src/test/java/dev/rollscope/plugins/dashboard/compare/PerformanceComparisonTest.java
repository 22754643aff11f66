package dev.rollscope.plugins.dashboard.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.plugins.dashboard.TestMatchLogs;
import dev.rollscope.session.batch.MultiMatchPerformanceStatistics;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PerformanceComparisonTest {
    @TempDir
    Path scratch;

    private MatchStatistics match(String build, int annMicros, int bobMicros) throws Exception {
        String ann = TestMatchLogs.log("ann", build, annMicros, _ -> 0);
        return TestMatchLogs.read(scratch, ann, TestMatchLogs.log("bob", build, bobMicros, _ -> 0))
                .whole();
    }

    private static PerformanceComparison compare(MatchStatistics open, MatchStatistics... others) {
        return PerformanceComparison.of(
                open, new MultiMatchPerformanceStatistics(List.of(others), List.of(), List.of()), "other");
    }

    private static List<PerformanceComparison.Cell> p95(PerformanceComparison comparison) {
        return comparison.rows().stream()
                .filter(row -> row.figure().equals(Optional.of(PerformanceFigure.FRAME_COST_P95)))
                .findFirst()
                .orElseThrow()
                .cells();
    }

    @Test
    void twoMatchesAreComparedByTheirWorstPeers() throws Exception {
        PerformanceComparison comparison = compare(match("1", 1_000, 2_000), match("1", 3_000, 500));

        assertThat(comparison.ofBuilds()).isFalse();
        assertThat(p95(comparison))
                .extracting(PerformanceComparison.Cell::value)
                .containsExactly(2.0, 3.0);
        assertThat(p95(comparison).getLast().trend()).isEqualTo(PerformanceComparison.Trend.WORSE);
        assertThat(p95(comparison).getLast().change()).startsWith("+50%");
    }

    @Test
    void buildsAreInVersionOrderAndEachIsComparedWithTheOneBefore() throws Exception {
        MatchStatistics open = match("1.9", 2_000, 2_000);
        PerformanceComparison comparison =
                compare(open, match("1.11", 1_040, 1_040), open, match("1.10", 1_000, 1_000));

        assertThat(p95(comparison))
                .extracting(PerformanceComparison.Cell::value)
                .containsExactly(2.0, 1.0, 1.04);
        assertThat(p95(comparison))
                .extracting(PerformanceComparison.Cell::trend)
                .containsExactly(
                        PerformanceComparison.Trend.SAME,
                        PerformanceComparison.Trend.BETTER,
                        PerformanceComparison.Trend.SAME);
    }

    @Test
    void zonesGetRowsAndFiguresThatNoLogHasDoNot() throws Exception {
        PerformanceComparison comparison = compare(match("1", 1_000, 1_000), match("1", 1_000, 1_000));

        assertThat(comparison.rows())
                .extracting(PerformanceComparison.Row::figure)
                .doesNotContain(Optional.of(PerformanceFigure.LOSS));
        assertThat(comparison.table(List.of(comparison.rows().getLast())))
                .last()
                .isEqualTo(List.of("Zone ai", "ms", "other", "2", "0.5", "0.5", "0.5", "0.5", "0.5"));
    }
}
