package dev.rollscope.plugins.network.view.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.performance.sampling.Percentiles;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.network.TestPeerLog;
import dev.rollscope.plugins.network.packets.ConnectionMetric;
import dev.rollscope.ui.state.MatchTimelineData;
import dev.rollscope.ui.widget.HeadlineBanner;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworkAnalysisTest {
    private static final String HEADER =
            ",'attributes':{'gold':{'direction':'server-to-client','broadcast':'everyone'}}";

    @TempDir
    Path scratch;

    private final TestPeerLog server = new TestPeerLog("server", ",'role':'server'" + HEADER);
    private final TestPeerLog ann = new TestPeerLog("ann", ",'role':'client','players':[0]");

    private NetworkAnalysis analyse() {
        return new NetworkAnalysis(
                MatchTimelineData.of(TestPeerLog.analysis(scratch, ann.at(200), server.at(200)), List.of()));
    }

    @Test
    void aLostUpdateLeavesThePeerWithAnOutdatedValue() {
        server.at(10)
                .set("gold", 5)
                .send("gold", 5, "ann", 1)
                .at(50)
                .set("gold", 9)
                .send("gold", 9, "ann", 2);
        ann.at(13).take("gold", 5, "server", 1);
        NetworkAnalysis analysis = analyse();
        ReplicationHistory history = ReplicationHistory.of(
                analysis, analysis.replication.attributeOrDefault("").orElseThrow());
        ReplicationHistory.AtPeer atAnn = history.peers().getFirst();

        assertThat(NetworkPageSummary.ofAttributes(analysis).status()).isEqualTo(HeadlineBanner.Status.BAD);
        assertThat(history.peersInOrder().map(analysis::nameOf)).containsExactly("server", "ann");
        assertThat(atAnn.heldAt(12)).isEqualTo(new ReplicationHistory.Held(Optional.empty(), false));
        assertThat(atAnn.heldAt(49).outdated()).isFalse();
        assertThat(atAnn.heldAt(50).outdated()).isTrue();
        assertThat(atAnn.heldAt(50).step().map(step -> step.logged().value())).contains(new Value.Int(5));
    }

    @Test
    void replicationIsGoodOnlyIfEverythingWasChecked() {
        server.at(10).set("gold", 5).send("gold", 5, "ann", 1);
        assertThat(NetworkPageSummary.ofAttributes(analyse()).status()).isEqualTo(HeadlineBanner.Status.PLAIN);
    }

    @Test
    void replicationIsGoodWhenEveryUpdateArrived() {
        server.at(10).set("gold", 5).send("gold", 5, "ann", 1);
        ann.at(13).take("gold", 5, "server", 1);
        NetworkAnalysis analysis = analyse();

        assertThat(NetworkPageSummary.ofAttributes(analysis).status()).isEqualTo(HeadlineBanner.Status.GOOD);
        assertThat(analysis.lags.map(Percentiles::p50)).contains(3.0);
    }

    @Test
    void packetsWithoutNumbersAreNotCalledLossless() {
        server.at(10).packet("out", "ann", "");
        ann.at(11).packet("in", "server", "");

        assertThat(NetworkPageSummary.ofPackets(analyse()).status()).isEqualTo(HeadlineBanner.Status.PLAIN);
    }

    @Test
    void theSummaryGivesTheLossAndItsWorstChannel() {
        for (int seq = 0; seq < 8; seq++) {
            server.at(10 + seq).packet("out", "ann", ",'seq':" + seq);
            if (seq != 3) {
                ann.at(11 + seq).packet("in", "server", ",'seq':" + seq);
            }
        }
        assertThat(NetworkPageSummary.ofPackets(analyse()).headline()).contains("12.5%", "server → ann");
    }

    @Test
    void aConnectionMetricHoldsItsValueUntilTheNextSample() {
        ann.at(20)
                .line("{'type':'metric','values':{'rttMs':80}}")
                .at(40)
                .line("{'type':'metric','values':{'rttMs':30}}");
        ConnectionMetric roundTrip = analyse().metrics.getFirst().getFirst();

        assertThat(List.of(roundTrip.min(30, 45), roundTrip.max(30, 45))).containsExactly(30.0, 80.0);
        assertThat(roundTrip.max(0, 19)).isNaN();
        assertThat(roundTrip.max(100, 200)).isNaN();
    }
}
