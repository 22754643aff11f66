package dev.rollscope.adapters.slippi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.adapters.TestSessions;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.PeerPredictions;
import dev.rollscope.model.Event;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.session.LogSession;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlippiAdapterTest {
    @TempDir
    Path folder;

    private List<MatchAnalysis> analyse(byte[]... files) throws Exception {
        for (int at = 0; at < files.length; at++) {
            Files.write(folder.resolve(at + ".slp"), files[at]);
        }
        return TestSessions.analyse(folder);
    }

    private static Peer peer(List<MatchAnalysis> matches) {
        return matches.getFirst().match().peers().getFirst();
    }

    @Test
    void aChangedInputIsAMissAndShowsWhoIsLocal() throws Exception {
        Peer peer = peer(analyse(new SlippiReplayFixture(1, true).play(true, 0).bytes()));
        assertThat(new PeerPredictions(peer).players())
                .map(player -> player.id() + ": " + player.misses().size())
                .containsExactly("2: 4");
        assertThat(peer.recording().header().localPlayers()).containsExactly("1");
        assertThat(peer.recording().header().names()).containsEntry("1", "Fox (P1)");
    }

    @Test
    void aResimulationOnTheSameRecordedInputMayEndOtherwise() throws Exception {
        List<MatchAnalysis> matches = analyse(new SlippiReplayFixture(1, true)
                .frame(-123, -123, 0, 0, 0)
                .frame(-122, -123, 0, 1, 8)
                .frame(-122, -122, 0, 2, 0)
                .bytes());
        assertThat(matches.getFirst().verdict()).isInstanceOf(Verdict.Inconclusive.class);
        assertThat(peer(matches).passes().details(1).events())
                .hasToString("[{\"name\":\"hit\",\"player\":\"1\",\"target\":\"2\"}]");
        assertThat(peer(matches).passes().details(2).events()).isEmpty();
    }

    @Test
    void everyRiseOfPercentIsAnEvent() throws Exception {
        SlippiReplayFixture replay =
                new SlippiReplayFixture(1, true).frame(-123, -123, 0, 0, 0).frame(-122, -122, 0, 0, 1);
        replay.inHitlag = true;
        replay.frame(-121, -121, 0, 0, 2);
        replay.attacker = 6;
        replay.frame(-120, -120, 0, 0, 5);
        replay.attacker = 0;
        replay.follows = true;
        replay.frame(-119, -119, 0, 0, 0).frame(-118, -118, 0, 0, 9);

        RecordedPasses passes = peer(analyse(replay.bytes())).passes();
        List<String> events = new ArrayList<>();
        for (int pass = 0; pass < passes.size(); pass++) {
            passes.details(pass)
                    .events()
                    .forEach(event -> events.add(event.toString().replace("\"", "")));
        }
        assertThat(events)
                .containsExactly(
                        "{name:damage,target:2}",
                        "{name:hit,player:1,target:2}",
                        "{name:hit,target:2}",
                        "{name:hit,player:1,target:followers.2}");
    }

    @Test
    void gamesThatOnlyShareTheirSettingsAreNotCompared() throws Exception {
        assertThat(analyse(
                        new SlippiReplayFixture(1, true)
                                .frame(-123, -123, 1, 1, 0)
                                .bytes(),
                        new SlippiReplayFixture(1, true)
                                .frame(-123, -123, 2, 2, 0)
                                .bytes()))
                .hasSize(2);
    }

    @Test
    void readingResumesAfterDamageWhateverLengthIsStated() throws Exception {
        byte[] file = new SlippiReplayFixture(1, true).play(false, 0).bytes();
        Arrays.fill(file, 11, 15, (byte) 0xFF);
        Arrays.fill(file, 2_000, 2_200, (byte) 0);
        List<MatchAnalysis> matches = analyse(file);
        assertThat(matches.getFirst().problems()).map(Problem::severity).containsExactly(Problem.Severity.DAMAGE);
        assertThat(peer(matches).passes().size()).isBetween(10, 11);
        assertThat(peer(matches).recording().events().ofType(Event.Gap.class)).hasSize(1);
    }

    @Test
    void aFrameCannotConfirmALaterOne() throws Exception {
        List<MatchAnalysis> matches = analyse(
                new SlippiReplayFixture(1, true)
                        .frame(-123, -123, 1, 0, 0)
                        .frame(-122, 0, 1, 7, 0)
                        .bytes(),
                new SlippiReplayFixture(1, true)
                        .frame(-123, -123, 1, 0, 0)
                        .frame(-122, -122, 1, 1, 0)
                        .bytes());
        assertThat(matches.getFirst().verdict()).isInstanceOf(Verdict.Inconclusive.class);
        assertThat(matches.getFirst().problems()).singleElement().asString().contains("confirms the later frame 0");
    }

    @Test
    void aReplayThatIsWrittenOverGivesNoWrongState() throws Exception {
        Path file = Files.write(
                folder.resolve("a.slp"),
                new SlippiReplayFixture(1, true).play(false, 0).bytes());
        try (LogSession session = TestSessions.read(file)) {
            Files.write(file, new SlippiReplayFixture(1, true).play(false, -123).bytes());
            assertThatThrownBy(session.recordings().getFirst().passes().state(0)::read)
                    .hasMessageContaining("the file has changed since it was opened");
        }
    }

    @Test
    void zerosAtTheEndAreOnlyACut() throws Exception {
        byte[] file = new SlippiReplayFixture(1, true).play(false, 0).bytes();
        List<MatchAnalysis> matches = analyse(Arrays.copyOf(Arrays.copyOf(file, 2_000), 8_192));
        assertThat(matches.getFirst().problems()).map(Problem::severity).containsExactly(Problem.Severity.CUT);
    }
}
