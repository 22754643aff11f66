package dev.rollscope.plugins.triage;

import static dev.rollscope.plugins.triage.TriageTestLogs.NEVER;
import static dev.rollscope.plugins.triage.TriageTestLogs.hashes;
import static dev.rollscope.plugins.triage.TriageTestLogs.header;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderLayoutsTest {
    private static final List<String> PEERS = List.of("ann", "bob", "cho");

    /** In a name, # stands for the match, @ for the peer and % for the peer's number. */
    private static final List<String> LAYOUTS = List.of(
            "000#/@.jsonl",
            "000#/@.jsonl.gz",
            "match-#/%.jsonl",
            "@/000#.jsonl",
            "client%/match#.jsonl",
            "%/#.jsonl",
            "@/@-game-#.jsonl",
            "000#/@/game.log",
            "000#/@/@.jsonl",
            "@/000#/game.log",
            "@/logs/000#/game.log",
            "m#-@.jsonl",
            "000#_peer-%.jsonl",
            "@_000#.jsonl",
            "run#_peer%.jsonl",
            "@/game#/log.jsonl",
            "3f2a9c0#-1b2c-4d5e-8f90-a1b2c3d4e5f6_@.jsonl",
            "@/20270104-0#00%0.jsonl");

    private static final List<String> HEADERS = List.of("", "'peer':'@'", "'match':'m#'", "'match':'m#','peer':'@'");

    private TriageTestLogs logs;

    @BeforeEach
    void start(@TempDir Path folder) {
        logs = new TriageTestLogs(folder);
    }

    static Stream<Arguments> layoutsAndHeaders() {
        return LAYOUTS.stream().flatMap(layout -> HEADERS.stream().map(header -> Arguments.of(layout, header)));
    }

    /** Five matches, of which the second desyncs on frame 40. */
    private void play(String layout, String header) throws IOException {
        for (int match = 1; match <= 5; match++) {
            for (String peer : PEERS) {
                logs.append(
                        fill(layout, match, peer),
                        header(fill(header, match, peer))
                                + hashes(match, match == 2 && peer.equals("bob") ? 40 : NEVER));
            }
        }
    }

    private static String fill(String template, int match, String peer) {
        return template.replace("#", "" + match).replace("@", peer).replace("%", "" + (PEERS.indexOf(peer) + 1));
    }

    private void assertFiveMatches() throws UserException {
        assertThat(logs.verdicts()).containsExactly("3 in-sync", "3 desync 40", "3 in-sync", "3 in-sync", "3 in-sync");
    }

    @ParameterizedTest
    @MethodSource("layoutsAndHeaders")
    void matchesAreFoundInAnyLayoutWithOrWithoutIds(String layout, String header) throws Exception {
        play(layout, header);
        assertFiveMatches();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'peer':'@'", "'match':'m#'", "'match':'same','peer':'@'"})
    void oneLongLogPerClient(String header) throws Exception {
        play("@/night.jsonl", header);
        assertFiveMatches();
    }

    @ParameterizedTest
    @ValueSource(strings = {"000#/@.jsonl", "@/000#.jsonl.gz", "m#-@.jsonl", "@.jsonl"})
    void aWholeNightInOneZip(String layout) throws Exception {
        play("night/" + layout, "");
        logs.zip("night");
        assertFiveMatches();
    }

    @Test
    void aZipPerMatchIsNamedAfterIt() throws Exception {
        play("000#/@.jsonl", "");
        for (int match = 1; match <= 5; match++) {
            logs.zip("000" + match);
        }
        assertFiveMatches();
        TriagedMatch second = logs.triage().matches().get(1);
        assertThat(second.name()).isEqualTo("0002");
        assertThat(second.path()).isEqualTo(logs.folder().resolve("0002.zip"));
    }

    @Test
    void aTarPerClient() throws Exception {
        play("@/m#.jsonl", "");
        for (String peer : PEERS) {
            logs.tar(peer);
        }
        assertFiveMatches();
    }

    @Test
    void aZipPerClient() throws Exception {
        play("@/m#.jsonl", "");
        for (String peer : PEERS) {
            logs.zip(peer);
        }
        assertFiveMatches();
        assertThat(logs.triage().matches())
                .extracting(TriagedMatch::name)
                .containsExactly("m1", "m2", "m3", "m4", "m5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"000#/@.jsonl", "@/000#.jsonl", "m#-@.jsonl"})
    void anIdThatEveryMatchHasJoinsNothing(String layout) throws Exception {
        play(layout, "'match':'test','peer':'@'");
        assertFiveMatches();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'peer':'@'", "'match':'m#','peer':'@'"})
    void theSameSeedsOnTwoNightsAreTwiceTheMatches(String header) throws Exception {
        play("monday/000#/@.jsonl", header);
        play("tuesday/000#/@.jsonl", header);
        assertThat(logs.verdicts())
                .hasSize(10)
                .filteredOn("3 desync 40"::equals)
                .hasSize(2);
        assertThat(logs.triage().count(TriageStatus.IN_SYNC)).isEqualTo(8);
    }

    @Test
    void layoutsMayBeMixed() throws Exception {
        play("a/000#/@.jsonl", "");
        play("b/@/game#.jsonl", "");
        play("c/m#-@.jsonl", "");
        assertThat(logs.verdicts()).hasSize(15).containsOnly("3 in-sync", "3 desync 40");
    }

    @ParameterizedTest
    @ValueSource(strings = {"000#/@.jsonl", "@/000#.jsonl", "m#-@.jsonl", "run#-@.jsonl", "@-2027-01-04T1#.log"})
    void namesDecideWhereAllMatchesPlayAlikeAndOneDiffersFromItsStart(String layout) throws Exception {
        for (int match = 1; match <= 3; match++) {
            logs.append(fill(layout, match, "ann"), hashes(0, NEVER));
            logs.append(fill(layout, match, "bob"), hashes(0, match == 2 ? 0 : NEVER));
        }
        assertThat(logs.verdicts()).containsExactly("2 in-sync", "2 desync 0", "2 in-sync");
    }

    @Test
    void teamsThatEachAgreeAreStillOneMatch() throws Exception {
        for (String name : List.of("red-1", "red-2", "blue-1", "blue-2")) {
            logs.append(name + ".jsonl", hashes(1, name.startsWith("red") ? 9 : NEVER));
        }
        assertThat(logs.verdicts()).containsExactly("4 desync 9");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'peer':'ann'", "'match':'m#'"})
    void theMatchesOfOneClientAreNeverComparedWithEachOther(String header) throws Exception {
        for (int match = 1; match <= 4; match++) {
            logs.append("ann/000" + match + ".jsonl", header(fill(header, match, "ann")) + hashes(match, NEVER));
        }
        assertThat(logs.verdicts()).hasSize(4).containsOnly("1 inconclusive");
    }

    @Test
    void loneLogsOfDifferentMatchesStayApart() throws Exception {
        play("000#/@.jsonl", "");
        logs.append("0006/ann.jsonl", hashes(6, NEVER));
        logs.append("0007/bob.jsonl", hashes(7, NEVER));
        assertThat(logs.verdicts()).hasSize(7).endsWith("1 inconclusive", "1 inconclusive");
    }

    @Test
    void theDumpsOfSingleFramesAreNoMatchesOfTheirOwn() throws Exception {
        for (int frame = 10; frame < 15; frame++) {
            for (String peer : List.of("ann", "bob")) {
                int hp = peer.equals("bob") && frame >= 12 ? 1 : 9;
                logs.append(peer + "/0000" + frame + ".json", "{\n  'hp': " + hp + ",\n  'x': 1,\n  'y': 2\n}\n");
            }
        }
        assertThat(logs.verdicts()).containsExactly("2 desync 12");
    }

    @Test
    void aLogThatLostItsHeaderJoinsItsNamesakes() throws Exception {
        play("@/000#.jsonl", "'match':'m#','peer':'@'");
        Files.delete(logs.folder().resolve("bob/0002.jsonl"));
        logs.append("bob/0002.jsonl", hashes(2, 40));
        assertFiveMatches();
    }

    @Test
    void aFolderOfMoreLogsThanAreOpenedAtOnce() throws Exception {
        for (int match = 1; match <= 40; match++) {
            logs.append(UUID.randomUUID() + ".jsonl", header(match, "ann") + hashes(match, NEVER));
            logs.append(UUID.randomUUID() + ".jsonl", header(match, "bob") + hashes(match, NEVER));
        }
        assertThat(logs.verdicts()).hasSize(40).containsOnly("2 in-sync");
    }

    @ParameterizedTest
    @ValueSource(strings = {"000#/@.jsonl", "@/000#.jsonl", "@.jsonl", "zipped"})
    void whatIsToBeOpenedHoldsThatVeryMatch(String layout) throws Exception {
        play(layout.equals("zipped") ? "night/@/m#.jsonl" : layout, "");
        if (layout.equals("zipped")) {
            logs.zip("night");
        }
        TriagedMatch match = logs.triage().matches().get(1);
        try (LogSession session = Workbench.load().open(match.toOpen(), List.of())) {
            session.read();
            assertThat(session.analyse())
                    .filteredOn(analysis -> match.outcome().isOf(analysis.match()))
                    .extracting(analysis -> analysis.divergence().orElseThrow().frame())
                    .containsExactly(40L);
        }
    }
}
