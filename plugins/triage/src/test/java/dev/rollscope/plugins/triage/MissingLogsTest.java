package dev.rollscope.plugins.triage;

import static dev.rollscope.plugins.triage.TriageTestLogs.NEVER;
import static dev.rollscope.plugins.triage.TriageTestLogs.hashes;
import static dev.rollscope.plugins.triage.TriageTestLogs.header;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollscope.api.ExitCode;
import dev.rollscope.model.Problem;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Matches whose logs are missing or ruined. */
class MissingLogsTest {
    private TriageTestLogs testLogs;

    @BeforeEach
    void start(@TempDir Path folder) {
        testLogs = new TriageTestLogs(folder);
    }

    private void play(String layout, int match, String... peers) throws IOException {
        for (String peer : peers) {
            testLogs.append(layout.formatted(match, peer), header(match, peer) + hashes(match, NEVER));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%1$d/%2$s.jsonl", "%2$s/m%1$d.jsonl", "%2$s.jsonl"})
    void aMatchThatLacksAPeerIsFlaggedAndIsNotInSync(String layout) throws Exception {
        for (int match = 1; match <= 6; match++) {
            play(layout, match, "ann");
            play(
                    layout,
                    match,
                    match == 2 ? new String[] {"cho"} : match == 3 ? new String[0] : new String[] {"bob", "cho"});
        }
        TriageResult triage = testLogs.triage();
        assertThat(triage.matches().get(1).missing()).containsExactly("bob");
        assertThat(triage.matches().get(1).summary())
                .isEqualTo("Inconclusive. It lacks the log of bob; ann and cho agree");
        assertThat(triage.matches().get(2).missing()).containsExactly("bob", "cho");
        assertThat(triage.headline()).isEqualTo("6 matches: 2 inconclusive and 4 in sync");
        assertThat(triage.exitCode()).isEqualTo(ExitCode.INCONCLUSIVE);
    }

    private void playWithInputs(int match, int players, int logs) throws IOException {
        String inputs = IntStream.range(0, players)
                .mapToObj(player -> "'" + player + "':0")
                .collect(Collectors.joining(","));
        for (int peer = 0; peer < logs; peer++) {
            testLogs.append(
                    match + "/p" + peer + ".jsonl",
                    header("'players':[" + peer + "]")
                            + TriageTestLogs.frames(frame -> "'inputs':{" + inputs + "},'hash':" + frame));
        }
    }

    @Test
    void aMatchOfFewerPlayersLacksNothing() throws Exception {
        for (int match = 1; match <= 5; match++) {
            playWithInputs(match, match == 1 ? 2 : 3, match <= 2 ? 2 : 3);
        }
        assertThat(testLogs.verdicts())
                .containsExactly("2 in-sync", "2 inconclusive", "3 in-sync", "3 in-sync", "3 in-sync");
    }

    @Test
    void aPlayerWhoNeverHasALogIsNamedButMayBeABot() throws Exception {
        playWithInputs(1, 3, 2);
        playWithInputs(2, 3, 2);
        assertThat(testLogs.triage().matches()).hasSize(2).allSatisfy(match -> {
            assertThat(match.status()).isEqualTo(TriageStatus.IN_SYNC);
            assertThat(match.missing()).containsExactly("player 2");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "%1$d/%2$s.jsonl, ''",
        "%1$d/%2$s.jsonl, no log at all",
        "%2$s/m%1$d.jsonl, ''",
        "%2$s/m%1$d.jsonl, no log at all",
        "m%1$d-%2$s.jsonl, no log at all"
    })
    void ruinedLogsSpoilTheirOwnMatchAndNoOther(String layout, String content) throws Exception {
        play(layout, 1, "ann", "bob", "cho");
        play(layout, 2, "ann", "bob");
        Path ruined = testLogs.append(layout.formatted(2, "cho"), content);
        testLogs.append(layout.formatted(3, "ann"), content);
        testLogs.append(layout.formatted(3, "bob"), content);
        play(layout, 4, "ann", "bob", "cho");
        assertThat(testLogs.verdicts()).containsExactly("3 in-sync", "2 inconclusive", "0 unreadable", "3 in-sync");
        assertThat(testLogs.triage().problems())
                .extracting(Problem::file)
                .hasSize(3)
                .contains(ruined.toString());
    }

    @Test
    void aRuinedZipIsAnUnreadableMatch() throws Exception {
        for (int match = 1; match <= 3; match++) {
            play("%d/%s.jsonl", match, "ann", "bob");
            testLogs.zip("" + match);
        }
        Path cut = testLogs.folder().resolve("2.zip");
        byte[] whole = Files.readAllBytes(cut);
        Files.write(cut, Arrays.copyOf(whole, whole.length - 30));
        Files.writeString(testLogs.folder().resolve("3.zip"), "502 Bad Gateway");
        assertThat(testLogs.verdicts()).containsExactly("2 in-sync", "2 inconclusive", "0 unreadable");
    }

    @Test
    void theOtherFilesOfAMatchArePassedOver() throws Exception {
        for (int match = 1; match <= 2; match++) {
            play("%d/%s.log", match, "ann", "bob");
            testLogs.append(match + "/console.log", "Starting the game");
            testLogs.append(match + "/result.json", "{}");
        }
        TriageResult triage = testLogs.triage();
        assertThat(triage.exitCode()).isEqualTo(ExitCode.OK);
        assertThat(triage.passedOver()).hasSize(4);
    }

    @Test
    void aFolderWithoutLogsIsAnError() throws Exception {
        testLogs.append("notes.txt", "nothing");
        assertThatThrownBy(testLogs::triage)
                .isInstanceOf(UserException.class)
                .hasMessageContaining("Passed over 1 other file");
    }

    @Test
    void aCancelledSurveyGivesNoResult() throws Exception {
        play("%d/%s.jsonl", 1, "ann", "bob");
        TriageRun run = new TriageRun(Workbench.load(), List.of(testLogs.folder()), List.of());
        run.cancel();
        assertThatThrownBy(run::run).isInstanceOf(CancellationException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%1$d/%2$s/state_%3$d.txt", "%2$s/%1$d/state_%3$d.txt", "%2$s/m%1$d_frame%3$d.txt"})
    void anUnreadableDumpSpoilsItsOwnMatchAndNoOther(String layout) throws Exception {
        for (int match = 1; match <= 3; match++) {
            for (String peer : List.of("ann", "bob", "cho")) {
                for (int frame = 10; frame <= 11; frame++) {
                    String dump = "match: %d\nframe: %d\nhp: 5\n".formatted(match, frame);
                    boolean ruined = match == 2 && peer.equals("cho") && frame == 11;
                    testLogs.append(layout.formatted(match, peer, frame), ruined ? dump + dump : dump);
                }
            }
        }

        assertThat(testLogs.verdicts()).containsExactly("3 in-sync", "3 inconclusive", "3 in-sync");
    }

    @ParameterizedTest
    @ValueSource(strings = {"synclogs/", ""})
    void aFailedSyncTestAndItsStatesAreOneMatch(String folder) throws Exception {
        String frame = "=== %s frame info %d (size: 64  checksum: 0000000%d).\n";
        for (int test = 1; test <= 2; test++) {
            testLogs.append(
                    "test" + test + "/log-7.log",
                    frame.formatted("Saved", 0, 1)
                            + frame.formatted("Saved", 1, 2)
                            + frame.formatted("Loading", 0, 1)
                            + frame.formatted("Saved", 1, test + 1));
        }
        testLogs.append("test2/" + folder + "state-0001-original.log", "score: 5\n");
        testLogs.append("test2/" + folder + "state-0001-replay.log", "score: 0\n");

        assertThat(testLogs.verdicts()).containsExactly("2 in-sync", "2 desync 1");
        assertThat(testLogs.triage().matches()).extracting(TriagedMatch::name).containsExactly("test1", "test2");
    }
}
