package dev.rollscope.plugins.network.packets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.offset;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.performance.MatchPerformanceSamples;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.performance.figure.PerformanceFigureValue;
import dev.rollscope.model.FrameRange;
import dev.rollscope.plugins.network.TestPeerLog;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PacketTrafficTest {
    private static final FrameRange WHOLE = new FrameRange(0, 199);

    @TempDir
    Path scratch;

    private final TestPeerLog server = new TestPeerLog("server", ",'role':'server'");
    private final TestPeerLog ann = new TestPeerLog("ann", ",'players':[0]");

    /** A packet of 100 bytes on each of 200 frames, which arrives two frames later unless it is dropped. */
    private void stream(IntFunction<String> sent, IntPredicate dropped, IntFunction<String> received) {
        for (int frame = 0; frame < 200; frame++) {
            server.at(frame).packet("out", "ann", sent.apply(frame));
            if (!dropped.test(frame) && frame < 198) {
                ann.at(frame + 2).packet("in", "server", received.apply(frame));
            }
        }
    }

    private static String numbered(int number) {
        return ",'seq':" + number;
    }

    private OneWayChannelTraffic only(TestPeerLog... logs) {
        List<OneWayChannelTraffic> channels =
                PacketTraffic.of(TestPeerLog.match(scratch, logs)).channels();
        assertThat(channels).hasSize(1);
        return channels.getFirst();
    }

    @Test
    void numbersAtBothEndsTellWhatWasLost() {
        stream(
                PacketTrafficTest::numbered,
                frame -> frame % 10 == 5 && frame < 100,
                frame -> numbered(frame) + (frame == 50 ? ",'fate':'late'" : ""));
        ann.packet("in", "server", numbered(197));
        OneWayChannelTraffic channel = only(server, ann);
        assertThat(channel.title()).isEqualTo("server → ann");
        assertThat(channel.packets().total()).isEqualTo(200);
        // The last two were still on their way.
        assertThat(channel.loss(WHOLE)).hasValue(10 / 198.0);
        assertThat(channel.loss(new FrameRange(0, 19))).hasValue(0.1);
        assertThat(channel.late().sum(50, 50)).isEqualTo(1);
        assertThat(channel.duplicates().sum(197, 197)).isEqualTo(1);
        assertThat(channel.bytesPerSecond(WHOLE)).hasValue(2000);
    }

    @Test
    void aLinkHasTheRateOfItsSenderWhoLeftEarly() {
        stream(_ -> "", _ -> false, _ -> "");
        ann.at(900);
        Match match = TestPeerLog.match(scratch, server, ann);

        assertThat(PacketTraffic.of(match).channels().getFirst().bytesPerSecond(FrameRange.ALL))
                .hasValue(2000);
        assertThat(MatchPerformanceSamples.of(match)
                        .valueOf(PerformanceFigure.SENT, match.peerNames().indexOf("server"), FrameRange.ALL))
                .isEqualTo(new PerformanceFigureValue.Known(2000));
    }

    @Test
    void numbersMayWrapAround() {
        stream(frame -> numbered(frame % 32), frame -> frame == 70, frame -> numbered(frame % 32));
        OneWayChannelTraffic channel = only(server, ann);
        assertThat(List.of(
                        channel.lost().total(),
                        channel.lost().sum(70, 70),
                        channel.duplicates().total()))
                .containsExactly(1L, 1L, 0L);
    }

    @Test
    void aLossThatBothEndsLogCountsOnce() {
        IntFunction<String> told = frame -> numbered(frame) + (frame == 9 ? ",'fate':'lost'" : "");
        stream(told, _ -> false, told);
        assertThat(only(server, ann).lost().total()).isEqualTo(1);
        assertThat(only(server).loss(WHOLE)).hasValue(1 / 200.0);
        assertThat(only(ann).loss(FrameRange.ALL)).hasValue(1 / 198.0);
    }

    private static double lossFigure(Match match) {
        return MatchPerformanceSamples.of(match)
                .valueOf(PerformanceFigure.LOSS, match.peerNames().indexOf("ann"), FrameRange.ALL)
                .orNaN();
    }

    /** The Network view and the receiver's figure. */
    private void assertBothSay(double loss, TestPeerLog... logs) {
        assertThat(only(logs).loss(FrameRange.ALL).orElseThrow()).isCloseTo(loss, offset(1e-8));
        assertThat(lossFigure(TestPeerLog.match(scratch, logs))).isCloseTo(loss, offset(1e-8));
    }

    @Test
    void theReceiversNumbersAloneTellWhatWasLost() {
        stream(PacketTrafficTest::numbered, frame -> frame % 10 == 5, PacketTrafficTest::numbered);
        assertBothSay(20 / 198.0, ann);
        assertBothSay(20 / 198.0, server, ann);
    }

    @Test
    void numbersThatWentToOtherPeersAreNotLost() {
        stream(frame -> numbered(3 * frame), frame -> frame == 70, frame -> numbered(3 * frame));
        assertBothSay(1 / 198.0, server, ann);
    }

    @Test
    void aFirstPacketThatItsSenderMarksIsLost() {
        stream(
                frame -> numbered(frame) + (frame == 0 ? ",'fate':'lost'" : ""),
                frame -> frame == 0,
                PacketTrafficTest::numbered);
        assertBothSay(1 / 198.0, server, ann);
    }

    @Test
    void aCounterOfOneByteDoesNotHideLosses() {
        IntStream.range(0, 600)
                .filter(frame -> frame != 10 && frame != 300)
                .forEach(frame -> ann.at(frame).packet("in", "server", numbered(frame % 256)));
        assertBothSay(2 / 600.0, ann);
    }

    @Test
    void aSendersLogThatStopsEarlyDoesNotHideLosses() {
        IntStream.range(0, 50).forEach(frame -> server.at(frame).packet("out", "ann", numbered(frame)));
        IntStream.range(0, 200)
                .filter(frame -> frame != 10 && frame != 100)
                .forEach(frame -> ann.at(frame).packet("in", "server", numbered(frame)));
        assertBothSay(2 / 200.0, server, ann);
    }

    @Test
    void channelsMayEachCountForThemselves() {
        for (int frame = 0; frame < 100; frame++) {
            for (String channel : List.of("state", "voice")) {
                String fields = numbered(frame) + ",'channel':'" + channel + "'";
                server.at(frame).packet("out", "ann", fields);
                if (frame != 50 || channel.equals("state")) {
                    ann.at(frame).packet("in", "server", fields);
                }
            }
        }
        Match match = TestPeerLog.match(scratch, server, ann);
        assertThat(PacketTraffic.of(match).channels())
                .map(channel -> channel.lost().total())
                .containsExactly(0L, 1L);
        assertThat(lossFigure(match)).isEqualTo(1 / 200.0);
    }

    @Test
    void whatAGapHidesIsNotLost() {
        for (int frame = 0; frame < 200; frame++) {
            server.at(frame).packet("out", "ann", numbered(frame));
            if (frame == 80) {
                ann.line("{'type':'gap'}").skipTo(99);
            } else if (frame < 80 || frame >= 100) {
                ann.at(frame).packet("in", "server", numbered(frame));
            }
        }
        OneWayChannelTraffic channel = only(server, ann);
        assertThat(List.of(channel.lost().total(), channel.known().total())).containsExactly(0L, 180L);
    }

    @Test
    void withoutNumbersOrFatesLossIsUnknownAndNotZero() {
        stream(_ -> "", frame -> frame == 9, _ -> "");
        OneWayChannelTraffic channel = only(server, ann);
        assertThat(channel.loss(WHOLE)).isEmpty();
        assertThat(channel.bytes().total()).isEqualTo(20_000);
    }

    @Test
    void channelsAreApartUnlessOneEndDoesNotNameThem() {
        IntFunction<String> named =
                frame -> numbered(frame) + ",'channel':'" + (frame % 4 == 0 ? "mobile" : "wifi") + "'";
        stream(named, frame -> frame == 8, PacketTrafficTest::numbered);
        assertThat(only(server, ann).lost().total()).isEqualTo(1);
        assertThat(PacketTraffic.of(TestPeerLog.match(scratch, server)).channels().stream()
                        .map(channel ->
                                channel.title() + " " + channel.packets().total()))
                .containsExactly("server → ann · mobile 50", "server → ann · wifi 150");
    }

    @Test
    void aBurstOfRollbacksIsSetBesideItsLoss() {
        for (int frame = 0; frame < 400; frame++) {
            server.at(frame).packet("out", "ann", numbered(frame));
            ann.at(frame);
            if (frame < 200 || frame >= 210) {
                ann.packet("in", "server", numbered(frame));
            }
            int depth = frame == 210 ? 11 : frame % 20 == 19 ? 2 : 0;
            for (int again = frame - depth + 1; again <= frame; again++) {
                ann.line("{'frame':" + again + "}");
            }
        }
        Match match = TestPeerLog.match(scratch, server, ann);
        PacketTraffic traffic = PacketTraffic.of(match);
        List<RollbackBurst> bursts = RollbackBurstFinder.of(match, traffic);
        assertThat(bursts).hasSize(1);
        assertThat(bursts.getFirst().frames()).isEqualTo(new FrameRange(200, 219));
        assertThat(bursts.getFirst().summary()).isEqualTo("2 rollbacks resimulated 13 frames, up to 11 at once.");
        assertThat(bursts.getFirst().describePackets(traffic))
                .isEqualTo("server → ann lost 10 of 22 packets (3% over the match).");
    }

    @Test
    void gaugesHoldTheirLastSample() {
        ann.at(4)
                .line("{'type':'metric','values':{'rttMs':80,'allocBytes':5}}")
                .at(9)
                .line("{'type':'metric','frame':8,'values':{'rttMs':120}}");
        List<ConnectionMetric> metrics = ConnectionMetric.of(
                TestPeerLog.match(scratch, ann).peers().getFirst().recording());
        assertThat(metrics).extracting(ConnectionMetric::title).containsExactly("round trip");
        assertThat(LongStream.of(3, 4, 7, 8).mapToDouble(metrics.getFirst()::at).toArray())
                .containsExactly(Double.NaN, 80, 80, 120);
    }
}
