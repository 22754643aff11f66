package dev.rollscope.analysis.performance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.rollscope.analysis.LogTestBase;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.model.FrameRange;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every expected value is worked out independently from the lines beside it. */
class FiguresTest extends LogTestBase {
    /** Two seconds. Frame 3 pays for a restore and two resimulation: 50 + 200 + 300 + 400 µs. */
    private static final String[] ROLLBACK = {
        header("'tickRate':2,'ringSize':6"),
        pass(0, "'t':0,'us':100,'confirmed':0,'bytes':40,'zones':{'a':60,'b':40},'inputs':{'1':0},'predicted':[]"),
        pass(1, "'t':500,'us':200,'confirmed':0,'bytes':90,'zones':{'a':200},'inputs':{'1':0},'predicted':[1]"),
        pass(2, "'t':1000,'us':300,'confirmed':0,'inputs':{'1':0},'predicted':[1]"),
        input(1, 1, 7),
        input(2, 1, 0),
        record("restore", 0, "'us':50"),
        pass(1, "'t':1498,'us':200,'confirmed':2,'zones':{'a':150},'inputs':{'1':7},'predicted':[]"),
        pass(2, "'t':1499,'us':300,'confirmed':2,'inputs':{'1':0},'predicted':[]"),
        pass(3, "'t':1500,'us':400,'confirmed':2,'inputs':{'1':0},'predicted':[1]"),
        pass(4, "'t':2000,'us':500,'confirmed':4,'bytes':50,'inputs':{'1':0},'predicted':[]")
    };

    private PeerStatistics stats(FrameRange range, String... lines) {
        logs.add("ann", lines);
        return MatchPerformanceSamples.of(analysis().match())
                .statistics(range)
                .peers()
                .getFirst();
    }

    private PeerStatistics stats(String... lines) {
        return stats(FrameRange.ALL, lines);
    }

    private static List<Double> values(PeerStatistics stats, PerformanceFigure... figures) {
        return Stream.of(figures).map(figure -> stats.value(figure).orNaN()).toList();
    }

    private static String metric(long frame, String values) {
        return record("metric", frame, "'values':{" + values + "}");
    }

    private static String packet(String direction, String fields) {
        return "{'type':'packet','peer':'s','dir':'" + direction + "'," + fields + "}";
    }

    private static String numbered(int... numbers) {
        return IntStream.of(numbers)
                .mapToObj(seq -> packet("in", "'bytes':1,'seq':" + seq))
                .collect(Collectors.joining("\n"));
    }

    @Test
    void aNewFramePaysForTheRollbackBeforeIt() {
        PeerStatistics stats = stats(ROLLBACK);
        assertThat(values(
                        stats,
                        PerformanceFigure.FRAME_COST_P50,
                        PerformanceFigure.FRAME_COST_P95,
                        PerformanceFigure.FRAME_COST_MAX))
                .containsExactly(0.3, 0.95, 0.95);
        assertThat(values(
                        stats,
                        PerformanceFigure.RESIMULATION_SHARE,
                        PerformanceFigure.ROLLBACK_RATE,
                        PerformanceFigure.MEAN_DEPTH,
                        PerformanceFigure.MAX_DEPTH))
                .containsExactly(0.25, 0.5, 2.0, 2.0);
        assertThat(stats.value(PerformanceFigure.MISS_RATE).orNaN()).isCloseTo(1 / 3.0, within(1e-9));
        assertThat(values(
                        stats,
                        PerformanceFigure.RING_HEADROOM,
                        PerformanceFigure.SNAPSHOT_SIZE,
                        PerformanceFigure.LONGEST_PAUSE,
                        PerformanceFigure.STALLS))
                .containsExactly(3.0, 90.0, 500.0, 0.0);
        assertThat(stats.zones())
                .containsExactly(
                        new PeerStatistics.Zone("a", 260 / 5.0 / 1000, 0.03), new PeerStatistics.Zone("b", 0.008, 0));
    }

    @Test
    void aRangeCountsItsOwnFramesAndTime() {
        PeerStatistics stats = stats(new FrameRange(3, 4), ROLLBACK);
        assertThat(values(
                        stats,
                        PerformanceFigure.FRAME_COST_P50,
                        PerformanceFigure.ROLLBACK_RATE,
                        PerformanceFigure.MISS_RATE,
                        PerformanceFigure.SNAPSHOT_SIZE))
                .containsExactly(0.5, 1.0, 0.0, 50.0);
    }

    @Test
    void aRangeThatThePeerNeverRanGivesNothing() {
        assertThat(stats(new FrameRange(50, 60), ROLLBACK).figures().values())
                .allMatch(PerformanceFigureValue.Missing.class::isInstance);
    }

    @Test
    void percentilesAreByNearestRank() {
        // 37 is coprime to 200, so the costs are 1 to 200 ms in a shuffled order.
        String lines = IntStream.range(0, 200)
                .mapToObj(frame -> pass(frame, "'us':" + (frame * 37 % 200 + 1) * 1000))
                .collect(Collectors.joining("\n"));
        PeerStatistics stats = stats(lines);
        assertThat(values(
                        stats,
                        PerformanceFigure.FRAME_COST_P50,
                        PerformanceFigure.FRAME_COST_P95,
                        PerformanceFigure.FRAME_COST_P99,
                        PerformanceFigure.FRAME_COST_MAX))
                .containsExactly(100.0, 190.0, 198.0, 200.0);
        assertThat(stats.frameCosts().frames()).isEqualTo(200);
        // From 100 ms to below 112.2 ms.
        assertThat(stats.frameCosts().framesIn(100)).isEqualTo(13);
    }

    @Test
    void aBareLogSaysWhatToLogForAllButItsDepth() {
        PeerStatistics stats = stats(passes(0, 9, "'hash':1"));
        assertThat(stats.figures().keySet().stream()
                        .filter(figure -> !(stats.value(figure) instanceof PerformanceFigureValue.Missing)))
                .containsExactly(PerformanceFigure.MEAN_DEPTH, PerformanceFigure.MAX_DEPTH);
        assertThat(stats.value(PerformanceFigure.FRAME_COST_P95))
                .isEqualTo(new PerformanceFigureValue.Missing("Log `us` on each pass."));
        assertThat(stats.worstSecond()).isEmpty();
    }

    @Test
    void withoutTimesRatesGoByTheTickRate() {
        assertThat(values(
                        stats(header("'tickRate':20"), passes(0, 4, ""), passes(3, 9, "")),
                        PerformanceFigure.ROLLBACK_RATE))
                .containsExactly(2.0);
    }

    @Test
    void figuresAndMarksHaveTheirFigures() {
        PeerStatistics stats = stats(
                passes(0, 3, "'t':#e4"),
                metric(1, "'rttMs':80,'allocBytes':100,'snapshotsLive':4,'rebinds':5,'recreations':1"),
                metric(2, "'rttMs':200,'allocBytes':300,'snapshotsLive':9,'rebinds':10,'recreations':4"),
                metric(0, "'rttMs':60"),
                record("mark", 1, "'name':'stall'"),
                record("mark", 2, "'name':'catch-up','data':{'frames':30,'ms':100}"),
                record("mark", 3, "'name':'catch-up','data':{'frames':20,'ms':150}"));
        assertThat(values(
                        stats,
                        PerformanceFigure.ROUND_TRIP_P50,
                        PerformanceFigure.ROUND_TRIP_P95,
                        PerformanceFigure.ALLOCATION,
                        PerformanceFigure.SNAPSHOTS_LIVE))
                .containsExactly(80.0, 200.0, 200.0, 9.0);
        assertThat(values(
                        stats,
                        PerformanceFigure.RECREATION_SHARE,
                        PerformanceFigure.CATCH_UP_SPEED,
                        PerformanceFigure.STALLS,
                        PerformanceFigure.STALL_RATE))
                .containsExactly(0.25, 200.0, 1.0, 2.0);
    }

    @Test
    void anUnmarkedWaitIsAStallEvenAcrossAResyncButUnloggedFramesAreNone() {
        PeerStatistics stats = stats(
                header("'tickRate':10"),
                pass(0, "'t':0"),
                pass(1, "'t':301"),
                pass(50, "'t':5201"),
                record("restore", 69, "'source':'server'"),
                pass(70, "'t':7201"));
        assertThat(values(stats, PerformanceFigure.STALLS, PerformanceFigure.LONGEST_PAUSE))
                .containsExactly(2.0, 2000.0);
        assertThat(stats.caveats()).singleElement().asString().contains("no stall is marked");
    }

    @Test
    void aStallThatNeverEndsIsAWait() {
        PeerStatistics stats = stats(
                pass(0, "'t':0"),
                pass(1, "'t':16"),
                "{'type':'mark','name':'stall','t':33}",
                "{'type':'mark','name':'gave-up','t':5016}");
        assertThat(values(stats, PerformanceFigure.LONGEST_PAUSE)).containsExactly(5000.0);
    }

    @Test
    void trafficIsByDirectionAndChannel() {
        PeerStatistics stats = stats(
                pass(0, "'t':0"),
                packet("out", "'bytes':100,'channel':'wifi'"),
                packet("out", "'bytes':60,'channel':'wifi','fate':'lost'"),
                packet("out", "'bytes':40,'channel':'mobile'"),
                packet("in", "'bytes':30,'channel':'wifi'"),
                packet("in", "'bytes':999,'channel':'wifi','fate':'lost'"),
                pass(1, "'t':2000"));
        assertThat(values(stats, PerformanceFigure.SENT, PerformanceFigure.RECEIVED, PerformanceFigure.LOSS))
                .containsExactly(100.0, 15.0, 0.4);
        assertThat(stats.channels())
                .containsExactly(
                        new PeerStatistics.Channel("wifi", 80, 15), new PeerStatistics.Channel("mobile", 20, 0));
    }

    @Test
    void aRateLeavesOutThePacketsOfTheLobbyAsItDoesItsTime() {
        PeerStatistics stats = stats(
                packet("out", "'bytes':5000"),
                pass(0, "'t':9000"),
                packet("out", "'bytes':100"),
                pass(1, "'t':10000"),
                packet("out", "'bytes':7000"));
        assertThat(values(stats, PerformanceFigure.SENT)).containsExactly(100.0);
    }

    @Test
    void onlyNumbersThatNeverComeAreLost() {
        // 65532 is late and comes twice, the counter wraps, a gap hides 4 to 8, and 2 and 65533 are lost.
        PeerStatistics stats = stats(
                pass(0, ""),
                numbered(65531, 65534, 65532, 65532, 65535, 0, 1),
                numbered(3),
                GAP,
                numbered(9),
                pass(1, ""));
        assertThat(stats.value(PerformanceFigure.LOSS).orNaN()).isCloseTo(2 / 10.0, within(1e-9));
    }

    @Test
    void packetsWithoutNumbersOrFatesTellNoLoss() {
        assertThat(stats(pass(0, ""), packet("in", "'bytes':9"), pass(1, "")).value(PerformanceFigure.LOSS))
                .isInstanceOf(PerformanceFigureValue.Missing.class);
    }

    @Test
    void theResimulationLoadIsAmongClientsAlone() {
        logs.add("bob", passes(0, 5, ""), passes(5, 9, ""));
        logs.add("server", header("'role':'server'"), passes(0, 9, ""));
        logs.add("ann", passes(0, 5, ""), passes(3, 9, ""));
        MatchStatistics match = MatchPerformanceSamples.of(analysis().match()).statistics(FrameRange.ALL);
        assertThat(match.worst(PerformanceFigure.RESIMULATION_LOAD).peer()).isEqualTo("ann");
        assertThat(match.peers())
                .extracting(stats -> stats.value(PerformanceFigure.RESIMULATION_LOAD))
                .containsExactlyInAnyOrder(
                        new PerformanceFigureValue.Known(1.5),
                        new PerformanceFigureValue.Known(0.5),
                        new PerformanceFigureValue.NotApplicable("Only clients have this."));
    }

    @Test
    void theWorstSecondNamesItsRollbacks() {
        WorstSecond worst = stats(ROLLBACK).worstSecond().orElseThrow();
        assertThat(worst.summary()).isEqualTo("frames 3 to 4 on ann took 1.45 ms, 1.8× the usual");
        assertThat(worst.peakFrame()).isEqualTo(3);
        // Of 630 µs above the usual 820, the new frames have 300.
        assertThat(worst.cause())
                .isEqualTo(
                        "Rollbacks took 52% of the extra time. 1 rollback resimulated 2 frames, up to 2 at once, with 1 misprediction of player 1.");
    }

    @Test
    void theWorstSecondNamesAZoneThatGrew() {
        String usual = "'us':100,'zones':{'ai':20,'physics':80}";
        WorstSecond worst = stats(
                        header("'tickRate':10"),
                        passes(0, 39, usual),
                        passes(40, 49, "'us':600,'zones':{'ai':520,'physics':80}"),
                        passes(50, 99, usual))
                .worstSecond()
                .orElseThrow();
        assertThat(worst.frames()).isEqualTo(new FrameRange(40, 49));
        assertThat(worst.cause())
                .isEqualTo("The new frames themselves took all of the extra time. ai grew most, by 4.5 ms.");
    }

    @Test
    void spikesHaveTheirBeatAndZoneAndAStepIsNone() {
        String lines = IntStream.range(0, 100)
                .mapToObj(frame -> {
                    int ai = frame % 10 == 4 && frame != 34 ? 900 : 0;
                    int physics = frame < 60 ? 100 : 400;
                    return pass(
                            frame, "'us':" + (ai + physics) + ",'zones':{'ai':" + ai + ",'physics':" + physics + "}");
                })
                .collect(Collectors.joining("\n"));
        assertThat(stats(lines).spikes()).isEqualTo(new CostSpikes(9, OptionalLong.of(10), Optional.of("ai")));
    }

    @Test
    void absurdNumbersAreLeftOut() {
        PeerStatistics stats = stats(
                pass(0, "'us':1e308,'t':0"),
                pass(1, "'us':-5,'t':1e-320"),
                pass(2, "'us':7,'t':-4"),
                metric(1, "'rttMs':'NaN'"));
        assertThat(values(stats, PerformanceFigure.FRAME_COST_MAX)).containsExactly(0.007);
        assertThat(stats.value(PerformanceFigure.ROUND_TRIP_P50)).isInstanceOf(PerformanceFigureValue.Missing.class);
        assertThat(stats.caveats()).anyMatch(caveat -> caveat.contains("leaves out"));
    }

    @Test
    void buildStatisticsRankTheLogsOfEachBuildAndPlatform() {
        for (int match = 1; match <= 20; match++) {
            logs.add(
                    "m" + match + "/ann",
                    header("'match':'m" + match + "','meta':{'build':'1.10','platform':'ios'}"),
                    pass(0, "'us':" + match * 1000));
            logs.add(
                    "m" + match + "/bob",
                    header("'match':'m" + match + "','meta':{'version':'1.9','os':'ios'}"),
                    pass(0, match <= 3 ? "'us':500" : ""));
        }
        List<BuildStatistics> builds = BuildStatistics.of(logs.analyse().stream()
                .map(each -> MatchPerformanceSamples.of(each.match()).statistics(FrameRange.ALL))
                .toList());
        assertThat(builds).extracting(BuildStatistics::title).containsExactly("1.9 · ios", "1.10 · ios");
        assertThat(builds.getFirst().size()).isEqualTo("20 logs of 20 matches");
        assertThat(builds.getFirst().percentiles(PerformanceFigure.FRAME_COST_P95))
                .contains(new Percentiles(3, 0.5, 0.5, 0.5, 0.5, 0.5));
        assertThat(builds.getLast().percentiles(PerformanceFigure.FRAME_COST_P95))
                .contains(new Percentiles(20, 1, 10, 19, 20, 20));
        assertThat(builds.getLast().percentiles(PerformanceFigure.LOSS)).isEmpty();
    }
}
