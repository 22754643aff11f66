package dev.rollscope.adapters.ggpo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.adapters.TestSessions;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.model.Event;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GgpoAdapterTest {
    @TempDir
    Path folder;

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    private List<MatchAnalysis> analyse() throws UserException {
        return TestSessions.analyse(folder);
    }

    @Test
    void aSessionGivesItsRingsMissesStallsAndPackets() throws Exception {
        write("log-1.log", new GgpoLogFixture(0, 1).play(9).timeOut().text());
        Peer peer = analyse().getFirst().match().peers().getFirst();
        assertThat(peer.name()).isEqualTo("peer0");
        assertThat(peer.recording().header().ringSize()).hasValue(10);
        assertThat(peer.recording().header().inputRingSize()).hasValue(128);
        assertThat(new PeerPredictions(peer).players())
                .map(player -> player.id() + ": " + player.misses().size())
                .containsExactly("1: 4");
        assertThat(peer.recording().events().ofType(Event.Mark.class).map(mark -> mark.name() + " " + mark.data()))
                .containsExactlyInAnyOrder("stall {\"frames\":3}", "disconnect {\"player\":\"1\"}");
        assertThat(peer.recording().events().ofType(Event.Packet.class).map(Event.Packet::peer))
                .containsExactly("peer1", "peer1");
        assertThat(peer.passes().timeMs(2)).isEqualTo(40);
    }

    @Test
    void sessionsInOneFolderOrOneFileArePairedByWhatTheyExchanged() throws Exception {
        write(
                "log-1.log",
                new GgpoLogFixture(0, 1).play(9).text()
                        + new GgpoLogFixture(0, 2).play(9).text());
        write("log-2.log", new GgpoLogFixture(1, 2).play(9).text());
        write("log-3.log", new GgpoLogFixture(1, 1).play(9).text());
        assertThat(analyse()).hasSize(2).allMatch(match -> match.verdict() instanceof Verdict.InSync);
    }

    @Test
    void checksumsThatAreAllZeroProveNothing() throws Exception {
        for (int player = 0; player < 2; player++) {
            write(
                    player + ".log",
                    new GgpoLogFixture(player, 1).play(9).text().replaceAll("sum: \\w{8}", "sum: 00000000"));
        }
        MatchAnalysis match = analyse().getFirst();
        assertThat(match.verdict()).isInstanceOf(Verdict.Inconclusive.class);
        assertThat(match.problems())
                .hasSize(2)
                .allMatch(problem -> problem.message().contains("save_game_state"));
    }

    @Test
    void aSyncTestIsInSyncOnlyOnTheFramesThatItReplayed() throws Exception {
        write("log-1.log", GgpoLogFixture.syncTest(10, -1));
        write("state-0007-original.log", "score: 5");
        write("state-0007-replay.log", "score: 0");
        MatchAnalysis match = analyse().getFirst();
        assertThat(match.verdict()).isInstanceOf(Verdict.InSync.class);
        assertThat(match.comparison().coverage().orElseThrow().span().last()).isEqualTo(8);
        assertThat(match.problems())
                .hasSize(2)
                .allMatch(problem -> problem.message().contains("another run"));
    }

    @Test
    void stateFilesAloneAreADesyncEvenIfTheyReadAlike() throws Exception {
        write("state-0115-original.log", "x: 1.00");
        write("state-0115-replay.log", "x: 1.00");
        assertThat(analyse().getFirst().divergence().orElseThrow().frame()).isEqualTo(115);
    }

    @Test
    void aDisconnectWhoseLineIsLostIsNotADesync() throws Exception {
        write(
                "log-1.log",
                new GgpoLogFixture(0, 1).play(9).timeOut().play(5).text().replace("Changing queue", "Chan"));
        write("log-2.log", new GgpoLogFixture(1, 1).play(11).timeOut().play(5).text());
        assertThat(analyse().getFirst().verdict()).isInstanceOf(Verdict.InSync.class);
    }

    @Test
    void matchesPastTheLimitAreRefusedAndNotMerged() throws Exception {
        String saved = "=== Saved frame info %d (size: 64  checksum: 00000001).\n";
        write("log-1.log", (saved.formatted(0) + saved.formatted(1)).repeat(1_002));
        try (LogSession session = TestSessions.read(folder)) {
            assertThat(session.matches()).hasSize(1_000);
            assertThat(session.recordings()).allMatch(run -> run.passes().size() <= 2);
            assertThat(session.problems()).singleElement().asString().contains("limit of 1000");
        }
    }
}
